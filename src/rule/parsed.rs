//! What the parsers of the parts of a rule return.

/// A part of a rule, or else what is wrong with it, in words that can follow "invalid rule …: ".
pub type Parsed<T> = Result<T, String>;
