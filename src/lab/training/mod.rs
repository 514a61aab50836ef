//! Self-play, and fitting weights to it.
