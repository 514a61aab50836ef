//! The tunables as variables, in a build with the `tuning` feature. Each thread has its own, so
//! that games with different values can run side by side.

use std::cell::Cell;
use std::sync::LazyLock;

pub(crate) use super::tunables::TUNABLES;

pub(crate) type Values = [i32; TUNABLES.len()];

pub(crate) struct Tunable {
    pub(crate) name: &'static str,
    pub(super) default: i32,
    pub(crate) step: i32,
}

/// The variable `PENTAD_NAME` overrides the tunable `name`.
pub(crate) static STARTING: LazyLock<Values> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let Tunable { name, default, .. } = TUNABLES[index];
        let variable = format!("PENTAD_{}", name.to_uppercase());
        let value = std::env::var(&variable).map_or(Ok(default), |text| text.parse());
        value.unwrap_or_else(|error| panic!("{variable}: {error}"))
    })
});

thread_local! {
    static CURRENT: Cell<Values> = Cell::new(*STARTING);
}

#[inline]
pub(super) fn get(index: usize) -> i32 {
    CURRENT.with(|values| values.as_array_of_cells()[index].get())
}

pub(crate) fn set(values: Values) {
    CURRENT.set(values);
}
