use crate::support::Folder;

/// A change that is not meant to alter the search leaves this count as it is.
#[test]
fn the_bench_count_is_pinned() {
    assert_eq!(Folder::new().json("bench")["nodes"], 741_969);
}
