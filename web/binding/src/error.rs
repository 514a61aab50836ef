//! An error that becomes a JavaScript exception only as it leaves, so that tests run without one.

use wasm_bindgen::{JsError, JsValue};

#[derive(Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub fn new(message: &str) -> Self {
        Self(message.to_owned())
    }

    /// Says where it arose, such as `move 3`.
    pub fn within(self, place: &str) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

impl<Cause: std::error::Error> From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(cause.to_string())
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        JsError::new(&error.0).into()
    }
}
