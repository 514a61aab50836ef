//! Runs the real executables as their users do.

mod matches;
mod protocol;
mod records;
mod solve;
mod support;
mod training;
