//! Holds the board to a recount and to the plain referee.

mod fouls;
mod state;
mod tactics;
