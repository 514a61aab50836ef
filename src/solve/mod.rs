//! Proving results.
