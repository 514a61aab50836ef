//! The executable as a protocol engine.

mod bad_input;
mod clients;
mod commands;
mod driver;
mod gui;
mod managers;
mod opening;
mod rules;
mod searching;
mod swap2;
