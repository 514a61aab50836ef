//! The executable as a protocol engine.

mod bad_input;
mod commands;
mod driver;
mod managers;
