//! What Azure does with a type, as data: its statuses, defaults, server-made fields, children and actions.
//! The files under `behaviours/` are compiled in. See `docs/reference/behaviours.md`.

mod files;
mod record;
mod specified;
mod status;
mod template;
#[cfg(test)]
mod tests;

pub use self::{
    files::{behaviour_of, lookup_of},
    record::{Behaviour, Effects, EtagForm, Wording},
    specified::Specified,
    status::{Change, Headers, Status},
    template::{Merge, Template},
};

/// Each described type's namespace, its name in that, and its behaviour.
#[cfg(test)]
pub fn all() -> impl Iterator<Item = (&'static str, &'static str, &'static Behaviour)> {
    let files = files::SOURCES.iter().map(|source| source.file());
    files.flat_map(|file| file.types.iter().map(|(kind, behaviour)| (&*file.namespace, &**kind, behaviour)))
}
