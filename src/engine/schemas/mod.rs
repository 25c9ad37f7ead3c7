//! Holds a client's write, and the answer to its read, to the schema of its api-version.
//!
//! Azure is more lenient than its specifications, and so is this: see `docs/reference/schemas.md`. Where the table lacks an
//! api-version, the versions on either side must agree. A field that a model declares is the model's to judge.

mod members;
mod reading;
mod validation;
mod verdict;

pub use self::{
    reading::{has_dictionary, hide_members, hide_newer_members},
    verdict::{Inspection, Subject, inspect},
};
