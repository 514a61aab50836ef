//! Runs the real executables as their users do.

mod analyze;
mod batch;
mod bench;
mod book;
mod convert;
mod help;
mod inputs;
mod library;
mod matches;
mod openings;
mod play;
mod problems;
mod protocol;
mod records;
mod review;
mod review_many;
mod solve;
mod study;
mod support;
mod training;
