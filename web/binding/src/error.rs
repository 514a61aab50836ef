//! An error that becomes a JavaScript exception only as it leaves, so that tests run without one.

use js_sys::Reflect;
use tsify::Tsify;
use wasm_bindgen::{JsError, JsValue};

use crate::refusal::Refusal;

#[derive(Debug, PartialEq, Eq)]
pub struct Error {
    /// In English.
    message: String,
    /// The same as facts, where a player can have caused it.
    pub refusal: Option<Refusal>,
}

impl Error {
    pub fn new(message: &str) -> Self {
        Self {
            message: message.to_owned(),
            refusal: None,
        }
    }

    pub fn because(self, refusal: Refusal) -> Self {
        let refusal = Some(refusal);
        Self { refusal, ..self }
    }

    /// Says where it arose, such as `move 3`.
    pub fn within(self, place: &str) -> Self {
        let message = format!("{place}: {}", self.message);
        Self { message, ..self }
    }
}

impl<Cause: std::error::Error + 'static> From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self {
            message: cause.to_string(),
            refusal: Refusal::of_input(&cause),
        }
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let exception = JsError::new(&error.message).into();
        if let Some(Ok(refusal)) = error.refusal.map(|it| it.into_js()) {
            _ = Reflect::set(&exception, &"refusal".into(), &refusal.into());
        }
        exception
    }
}
