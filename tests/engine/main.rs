//! Runs the real executables as their users do.

mod analyze;
mod bench;
mod convert;
mod help;
mod library;
mod matches;
mod play;
mod protocol;
mod records;
mod review;
mod solve;
mod support;
mod training;
