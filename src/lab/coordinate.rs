//! Coordinates in a message, which are text because they can pass 2^53.

use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::base::quote::quoted;

pub fn coordinate<T: FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| Error::Invalid(format!("{} is no coordinate", quoted(text))))
}
