//! What the benches share.

/// Linux alone says.
pub fn print_peak_memory() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|it| it.strip_prefix("VmHWM:")) {
        println!("peak memory: {}", peak.trim());
    }
}
