//! Serves protocol commands with the engine.
