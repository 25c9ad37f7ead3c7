//! Turns a stored document into what a client of one api-version sees.

use std::{cell::OnceCell, sync::Arc};

use bytes::Bytes;
use serde_json::{Value, json};

use super::{
    Etag, Model, adoption, behaviours,
    fields::{Child, Field, Fields, Kind, Shape},
    is_modelled, model_of, schemas, sharing,
};
use crate::{
    azure::{
        ApiVersion, ResourceId, derive_guid,
        json::{Json, Object},
    },
    behaviours::{EtagForm, behaviour_of},
    cloud::{Progress, Resource, View, World},
    wire::encode,
};

/// One resource, as one reader sees it.
#[derive(Clone)]
pub struct Renderer<'a> {
    pub world: World<'a>,
    pub resource: &'a Arc<Resource>,
    pub view: View,
    /// The resource's own, except in the first answer to a write that is already done.
    pub progress: Option<&'a Progress>,
    model: &'static Model,
    /// Made when it is first shown.
    etag: OnceCell<Option<String>>,
}

pub fn etag(resource: &Resource, version: ApiVersion) -> Option<String> {
    let model = model_of(&resource.type_name);
    let described = || match (!is_modelled(model)).then(|| behaviour_of(&resource.type_name))??.etag? {
        EtagForm::Weak => Some(Etag::Weak),
        EtagForm::Quoted => Some(Etag::Quoted),
        EtagForm::Bare => Some(Etag::Bare),
    };
    match model.read.etag.or_else(described).unwrap_or(model.dialect.etag) {
        Etag::Weak => Some(format!("W/\"{}\"", derive_guid(resource.guid, resource.revision))),
        Etag::Counter(first) if version.reaches(first) => Some(format!("\"{}\"", resource.revision)),
        Etag::Hexadecimal => {
            Some(format!("\"0x8{:014X}\"", derive_guid(resource.guid, resource.revision).as_u128() >> 72))
        }
        Etag::Bare => Some(derive_guid(resource.guid, resource.revision).to_string()),
        Etag::Quoted => Some(format!("\"{}\"", derive_guid(resource.guid, resource.revision))),
        Etag::Counter(_) | Etag::None => None,
    }
}

/// The answer for a resource or one of its inline children, from the cache if it is there.
pub fn encoded(world: World<'_>, resource: &Arc<Resource>, id: &ResourceId, view: View) -> Bytes {
    resource.renderings.get(id, view).unwrap_or_else(|| {
        // A copy is parsed in its place, so that a list does not leave a whole cloud parsed.
        let copy = resource.document.is_packed().then(|| Arc::new(Resource::clone(resource)));
        let bytes = encode(&Renderer::new(world, copy.as_ref().unwrap_or(resource), view).render(id));
        // Kept, it would be a copy of the shared values after all. A VM shows those of its extensions too.
        let shares = || world.store.within(id, None).chain([resource]).any(|own| !own.shared.is_empty());
        if (bytes.len() <= sharing::LARGE || !shares()) && behaviours::is_cacheable(resource) {
            resource.renderings.insert(id, view, bytes.clone());
        }
        bytes
    })
}

pub fn whole(world: World<'_>, resource: &Arc<Resource>, view: View) -> Value {
    Renderer::new(world, resource, view).render(&resource.id)
}

/// An unpaged `{"value": […]}`.
pub fn list<'a>(world: World<'_>, resources: impl Iterator<Item = &'a Arc<Resource>>, view: View) -> Value {
    json!({ "value": resources.map(|resource| whole(world, resource, view)).collect::<Value>() })
}

impl<'a> Renderer<'a> {
    pub fn new(world: World<'a>, resource: &'a Arc<Resource>, view: View) -> Self {
        let (model, etag) = (model_of(&resource.type_name), OnceCell::new());
        Self { world, resource, view, progress: resource.progress.as_ref(), model, etag }
    }

    pub fn during(self, progress: &'a Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Renders the resource, or the inline child, that `id` names.
    pub fn render(&self, id: &ResourceId) -> Value {
        let own = &self.resource.id;
        let mut node = self.resource.node(id).cloned().unwrap_or_default();
        if id == own {
            (self.model.read.decorate)(self, own, &mut node);
            self.present(self.model.fields, own, &mut node);
            schemas::hide_members(own, self.view.version, self.model.fields, &mut node);
            self.resource.shared.expand(&mut node);
            let mut answer = self.stamp(own, node);
            behaviours::show(self, self.model, &mut answer);
            adoption::show(self.resource, &mut answer);
            return answer;
        }
        match self.model.children(id.kind()) {
            Some((kind, child)) => self.render_alone(kind, child, node),
            None => node,
        }
    }

    /// Renders each inline child of one kind.
    pub fn render_children(&self, kind: &str) -> impl Iterator<Item = Value> {
        self.model.children(kind).into_iter().flat_map(move |(kind, child)| {
            self.resource.property(kind).items().iter().map(move |node| self.render_alone(kind, child, node.clone()))
        })
    }

    fn render_alone(&self, kind: &str, child: Child, node: Value) -> Value {
        let mut rendered = self.render_child(&self.resource.id, kind, child, node);
        let id = self.resource.id.child(kind, rendered["name"].text());
        schemas::hide_members(&id, self.view.version, child.fields, &mut rendered);
        self.resource.shared.expand(&mut rendered);
        rendered
    }

    pub fn provisioning_state(&self, id: &ResourceId) -> &'static str {
        self.progress.map_or("Succeeded", |progress| progress.state_of(id))
    }

    fn render_child(&self, parent: &ResourceId, kind: &str, child: Child, mut node: Value) -> Value {
        let id = parent.child(kind, node["name"].text());
        if let Some(decorate) = child.decorate {
            decorate(self, &id, &mut node);
        }
        self.present(child.fields, &id, &mut node);
        self.stamp(&id, node)
    }

    /// Adds what every resource has, in Azure's order.
    fn stamp(&self, id: &ResourceId, mut node: Value) -> Value {
        let mut stamped = Object::with_capacity(5 + node.members().len());
        stamped.insert("name".into(), id.name().into());
        stamped.insert("id".into(), id.as_str().into());
        let etag = self.etag.get_or_init(|| etag(self.resource, self.view.version));
        stamped.extend(etag.as_deref().map(|etag| ("etag".into(), etag.into())));
        stamped.insert("type".into(), id.type_name().into());
        if let Some(location) = self.resource.location.as_ref().filter(|_| *id == self.resource.id) {
            stamped.insert("location".into(), location.as_str().into());
        }
        let has_state =
            self.model.read.shows_state && (is_modelled(self.model) || !schemas::has_dictionary(id, self.view.version));
        if has_state && matches!(node.at("properties"), Value::Null | Value::Object(_)) {
            node.set("properties.provisioningState", self.provisioning_state(id));
        }
        stamped.append(node.members());
        stamped.into()
    }

    fn present(&self, fields: Fields, id: &ResourceId, object: &mut Value) {
        let is_being_created = self.progress.is_some_and(|progress| progress.creates && progress.subject.contains(id));
        for field in fields {
            if field.is_secret || !field.is_visible_at(self.view.version) || (field.is_late && is_being_created) {
                object.unset(field.name);
            } else if let Kind::Referrers(shape) = field.kind {
                object.fill(field.name, self.referrers(field, shape, id));
            } else if !field.inner().is_empty()
                && let Some(value) = object.key_mut(field.name)
            {
                for value in field.values_mut(value) {
                    match field.kind {
                        Kind::Children(child) => *value = self.render_child(id, field.name, child, value.take()),
                        _ => self.present(field.inner(), id, value),
                    }
                }
            }
        }
    }

    fn referrers(&self, field: &Field, shape: Shape, id: &ResourceId) -> Option<Value> {
        let mut sources = self.world.store.referrers(id, field.name).peekable();
        match (sources.peek(), shape) {
            (None, _) => field.default_value(),
            (Some(_), Shape::References) => Some(sources.map(ResourceId::reference).collect()),
            (Some(first), Shape::OneReference) => Some(first.reference()),
            (Some(first), Shape::OneId) => Some(first.as_str().into()),
        }
    }
}
