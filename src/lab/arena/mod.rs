//! Matches between protocol engines, and their statistics.
