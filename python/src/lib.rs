//! Binds the library to Python. The doc comments of what Python sees are its docstrings, and
//! `pentad/_native.pyi` has its types.

// The callers are in Python, which has keyword arguments and owns what it passes.
#![allow(clippy::needless_pass_by_value, clippy::too_many_arguments)]

mod arrays;
mod book;
mod drawing;
mod engine;
mod error;
mod files;
mod game;
mod job;
mod node;
mod position;
mod results;
mod selfplay;
mod solve;
mod values;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        book::Book,
        engine::{Engine, Opponent},
        files::{read_game, read_games, read_openings, write_games},
        game::Game,
        node::Node,
        position::Position,
        selfplay::{iter_selfplay, read_selfplay},
        solve::{defences, solve, verify_proof},
        values::{parse_point, point_name},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
