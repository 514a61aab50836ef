//! Runs the real executables as their users do.

mod protocol;
mod support;
