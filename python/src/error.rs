//! The library's errors as the exceptions of `pentad.errors`.

use std::fmt::Display;
use std::io;
use std::path::Path;

use pyo3::prelude::*;

pyo3::import_exception!(pentad.errors, Error);
pyo3::import_exception!(pentad.errors, IllegalMoveError);
pyo3::import_exception!(pentad.errors, NotationError);
pyo3::import_exception!(pentad.errors, ProofError);
pyo3::import_exception!(pentad.errors, RecordError);
pyo3::import_exception!(pentad.errors, SearchError);

/// An exception that `?` can make from any of the library's errors.
pub struct Exception(PyErr);

pub type Result<T> = std::result::Result<T, Exception>;

impl From<PyErr> for Exception {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Exception> for PyErr {
    fn from(exception: Exception) -> Self {
        exception.0
    }
}

macro_rules! raise_as {
    ($($error:ty => $exception:ty,)*) => {$(
        impl From<$error> for Exception {
            fn from(error: $error) -> Self {
                Self(<$exception>::new_err(error.to_string()))
            }
        }
    )*};
}

raise_as! {
    pentad::LevelError => Error,
    pentad::NotationError => NotationError,
    pentad::PositionError => IllegalMoveError,
    pentad::RecordError => RecordError,
    pentad::SearchError => SearchError,
    pentad::VariantError => Error,
    pentad::solve::ProofError => ProofError,
    pentad::solve::SolveError => SearchError,
    pentad::text::UnknownEncoding => Error,
}

/// A `pentad.Error`.
pub fn refusal(cause: impl Display) -> Exception {
    Exception(Error::new_err(cause.to_string()))
}

/// The `OSError` of the same kind, which names the file.
pub fn file_error(path: &Path, error: io::Error) -> Exception {
    let message = format!("{}: {error}", path.display());
    Exception(io::Error::new(error.kind(), message).into())
}
