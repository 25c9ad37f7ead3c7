//! A write, as a model's code sees it.

use std::sync::Arc;

use serde_json::Value;
use uuid::Uuid;

use super::write::{Author, Verb};
use crate::{
    azure::{ApiVersion, ArmResult, Location, ResourceId, json::Json},
    cloud::{Claim, Hidden, Link, Resource},
};

/// A write on its way into the store.
pub struct Draft {
    pub author: Author,
    pub id: ResourceId,
    pub location: Option<Location>,
    pub guid: Uuid,
    pub version: ApiVersion,
    pub verb: Verb,
    pub previous: Option<Arc<Resource>>,
    pub document: Value,
    pub hidden: Hidden,
    /// References that the schema cannot express.
    pub links: Vec<Link>,
    pub claims: Vec<Claim>,
}

impl Draft {
    /// Whether the write makes a new resource. `check` also asks about a PATCH, without the resource that it changes.
    pub fn creates(&self) -> bool {
        self.verb == Verb::Put && self.previous.is_none()
    }

    pub fn property(&self, path: &str) -> &Value {
        self.document.at("properties").at(path)
    }

    pub fn properties(&mut self) -> &mut Value {
        self.document.slot("properties")
    }

    /// The property before this write, or null.
    pub fn earlier(&self, path: &str) -> &Value {
        self.previous.as_ref().map_or(&Value::Null, |previous| previous.property(path))
    }

    pub fn region(&self) -> &str {
        self.location.as_ref().map_or("", Location::as_str)
    }

    /// The inline children of one kind, each with its id and its `properties`.
    pub fn children(&self, kind: &'static str) -> impl Iterator<Item = (ResourceId, &Value)> {
        self.property(kind)
            .items()
            .iter()
            .map(move |child| (self.id.child(kind, child["name"].text()), &child["properties"]))
    }

    /// Edits each value of a list under `properties`, while the rest of the draft stays at hand.
    pub fn edit_each(
        &mut self,
        path: &str,
        mut edit: impl FnMut(&mut Self, &mut Value) -> ArmResult<()>,
    ) -> ArmResult<()> {
        let Some(mut list) = self.properties().at_mut(path).map(Value::take) else { return Ok(()) };
        list.items_mut().iter_mut().try_for_each(|item| edit(self, item))?;
        self.properties().set(path, list);
        Ok(())
    }

    pub fn link(&mut self, target: ResourceId, back: &'static str) {
        self.links.push(Link { source: self.id.clone(), target, back, yields: false });
    }
}
