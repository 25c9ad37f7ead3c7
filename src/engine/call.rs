//! A call to a provider, and its answer, without the HTTP around them.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use bytes::Bytes;
use serde_json::Value;

use super::{
    Access, Model, Target, absence, behaviours, fields::Child, gate::Gate, is_modelled, model_of, operations::Ticket,
    resource_not_found,
};
use crate::{
    azure::{ArmError, ArmResult, Location, ResourceId},
    behaviours::behaviour_of,
    cloud::listing::Listing,
    cloud::{World, is_data_type},
    profile::Profile,
    wire::{Parameters, encode},
};

pub struct Call<'a> {
    /// As sent: a refusal repeats it, well formed or not.
    pub version: &'a str,
    pub query: &'a Parameters,
    pub body: &'a [u8],
    pub if_match: Option<&'a str>,
    pub if_none_match: Option<&'a str>,
    pub headers: Option<&'a http::HeaderMap>,
}

impl<'a> Call<'a> {
    /// With no query and no condition, as armlet's own calls are.
    pub fn plain(version: &'a str, body: &'a [u8]) -> Self {
        static NO_QUERY: Parameters = Parameters(Vec::new());
        Self { version, query: &NO_QUERY, body, if_match: None, if_none_match: None, headers: None }
    }

    pub fn header(&self, name: &str) -> Option<&'a str> {
        str::from_utf8(self.headers?.get(name)?.as_bytes()).ok().filter(|value| !value.is_empty())
    }

    pub(super) fn is_forced(&self) -> bool {
        self.query.get("forceDeletion").is_some_and(|flag| flag.eq_ignore_ascii_case("true"))
    }
}

pub struct Answer {
    pub status: u16,
    pub body: Body,
    pub ticket: Option<Ticket>,
    /// For the log.
    pub remarks: Vec<String>,
    /// For the journal: the rule by which the operation that it starts has already failed.
    pub rule: Option<String>,
}

pub enum Body {
    None,
    Json(Bytes),
    Page(Page),
    /// With its content type.
    Text(String, Bytes),
}

impl Body {
    /// Null stands for none, and `{"$text": …, "$type": …}` for one that is not JSON.
    pub(super) fn of(document: Value) -> Self {
        match document["$text"].as_str() {
            Some(text) => Self::Text(document["$type"].as_str().unwrap_or("text/plain").into(), text.to_owned().into()),
            None if document.is_null() => Self::None,
            None => Self::Json(encode(&document)),
        }
    }
}

impl Answer {
    pub fn new(status: u16, body: Body) -> Self {
        Self { status, body, ticket: None, remarks: Vec::new(), rule: None }
    }

    pub fn json(status: u16, body: &Value) -> Self {
        Self::new(status, Body::Json(encode(body)))
    }

    pub fn empty(status: u16) -> Self {
        Self::new(status, Body::None)
    }

    pub fn page(page: Page) -> Self {
        Self::new(200, Body::Page(page))
    }

    pub fn remarking(mut self, remark: Option<String>) -> Self {
        self.remarks.extend(remark);
        self
    }
}

/// Part of a list in order of id. The token names its last id, so writes between pages lose nothing.
pub struct Page {
    pub listing: Arc<Listing>,
    pub skip_token: Option<String>,
}

/// Starts the token that follows an empty page. It is not a base64 digit.
const AFTER_EMPTY: char = '.';

/// In bytes. A page ends with the item that passes it, so that a list of large resources is never in memory at once.
const LARGEST_PAGE: usize = 16 << 20;

fn token_after(id: &ResourceId) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(id.key().as_bytes())
}

impl Page {
    /// Only its first items, if it can be split and has more.
    pub fn shortened(&self, size: usize) -> Option<Self> {
        let ids = self.listing.ids.as_ref().filter(|ids| ids.len() > size)?[..size].to_vec();
        let skip_token = ids.last().map(token_after);
        Some(Self { listing: Listing::new(self.listing.items[..size].to_vec(), Some(ids)), skip_token })
    }

    /// Leaves out the items that are not wanted. Like Azure's, the page may then be short.
    pub fn retain(&mut self, is_wanted: impl Fn(&ResourceId) -> bool) {
        let Some(ids) = &self.listing.ids else { return };
        let wanted = ids.iter().zip(&self.listing.items).filter(|(id, _)| is_wanted(id));
        let (ids, items) = wanted.map(|(id, item)| (id.clone(), item.clone())).unzip();
        self.listing = Listing::new(items, Some(ids));
    }

    /// An empty page that leads to this one, unless the caller comes from such a page.
    pub fn postponed(&self, query: &Parameters) -> Option<Self> {
        let sent = Some(query.get("$skipToken").unwrap_or_default()).filter(|sent| !sent.starts_with(AFTER_EMPTY))?;
        let skip_token = Some(format!("{AFTER_EMPTY}{sent}"));
        self.listing.ids.as_ref().map(|_| Self { listing: Arc::default(), skip_token })
    }

    /// A list that is never split.
    pub fn whole(items: impl Iterator<Item = Value>) -> Self {
        Self { listing: Listing::new(items.map(|item| encode(&item)).collect(), None), skip_token: None }
    }

    /// `after` gives the items that follow an id's key, or all of them.
    pub fn of<'a, T, I: Iterator<Item = (&'a ResourceId, T)>>(
        profile: &Profile,
        query: &Parameters,
        after: impl FnOnce(Option<&str>) -> I,
        mut encode: impl FnMut(T) -> Bytes,
    ) -> ArmResult<Self> {
        let refuse = |name: &str, value: &str| {
            ArmError::gateway(
                400,
                "InvalidQueryParameterValue",
                format!("The value '{value}' of parameter '{name}' is invalid."),
            )
        };
        let top =
            query.get("$top").map(|top| top.parse().ok().filter(|top| *top > 0).ok_or_else(|| refuse("$top", top)));
        let size = top.transpose()?.unwrap_or(usize::MAX).min(profile.limits.page_size);
        let decode = |token: &str| {
            String::from_utf8(BASE64_URL_SAFE_NO_PAD.decode(token.trim_start_matches(AFTER_EMPTY)).ok()?).ok()
        };
        let last = query.get("$skipToken").map(|token| decode(token).ok_or_else(|| refuse("$skipToken", token)));
        let mut rest = after(last.transpose()?.as_deref()).fuse();
        let (mut ids, mut items, mut length) = (Vec::new(), Vec::new(), 0);
        while items.len() < size
            && length < LARGEST_PAGE
            && let Some((id, item)) = rest.next()
        {
            let item = encode(item);
            length += item.len();
            ids.push(id.clone());
            items.push(item);
        }
        let skip_token = rest.next().and(ids.last()).map(token_after);
        Ok(Self { listing: Listing::new(items, Some(ids)), skip_token })
    }
}

/// Where a resource lives, and whose rules it follows.
pub(super) struct Home {
    /// With its type spelt as Azure does.
    pub id: ResourceId,
    /// The stored resource: the same id, or an inline child's parent.
    pub holder: ResourceId,
    pub model: &'static Model,
    pub inline: Option<Child>,
}

impl Home {
    pub fn of(gate: &Gate<'_>, id: &ResourceId) -> Self {
        let model = model_of(&id.type_name());
        let id =
            if is_modelled(model) { (model.canonical)(id.respelt(model.name)) } else { id.respelt(&gate.offer.name) };
        if is_modelled(model) || !id.is_nested() {
            return Self { holder: id.clone(), id, model, inline: None };
        }
        let parent_model = model_of(&id.parent().type_name());
        match parent_model.children(id.kind()) {
            Some((kind, child)) => {
                let holder = id.parent().respelt(parent_model.name);
                Self { id: holder.child(kind, id.name()), holder, model: parent_model, inline: Some(child) }
            }
            None => Self { holder: id.clone(), id, model, inline: None },
        }
    }

    pub fn not_found(&self, world: World<'_>) -> ArmError {
        if let Some(refusal) = behaviours::not_found(world, &self.id) {
            return refusal.because(absence(world.store, &self.id));
        }
        // What a scale set makes is worded by Compute, although it has Network's rules.
        let has_own_words = is_modelled(self.model) && self.model.access != Access::ReadOnly;
        let model = if has_own_words { self.model } else { model_of(&self.id.root().type_name()) };
        match (self.id.is_nested() || model.is_untracked) && is_modelled(model) {
            true => (model.dialect.not_found)(&self.id).because(absence(world.store, &self.id)),
            false => resource_not_found(world, &self.id),
        }
    }
}

/// The region to which ARM routes a call about something that exists.
pub(super) fn routed_to(world: World<'_>, target: &Target) -> Option<Location> {
    match target {
        Target::Collection { .. } => None,
        _ => target.region_in_path().or_else(|| world.store.get(&target.anchor().root())?.location.clone()),
    }
}

/// Refuses a path that could only be answered by pretending, such as an unknown action of a modelled type.
pub(super) fn refuse_unmodelled(gate: &Gate<'_>, target: &Target, method: &str) -> ArmResult<()> {
    /// What providers compute, and armlet would otherwise answer with an empty list.
    const COMPUTED: [&str; 7] =
        ["locations", "operations", "operationResults", "skus", "usages", "providerOperations", "permissions"];
    if matches!(target, Target::Item(id) if id.is_in_group()) && is_modelled(model_of(&gate.type_name)) {
        return Ok(());
    }
    let mut kinds = gate.type_name.split('/');
    let (namespace, root) = (kinds.next().unwrap_or_default(), kinds.next().unwrap_or_default());
    let root_model = model_of(&format!("{namespace}/{root}"));
    let is_storable = match kinds.next() {
        _ if is_data_type(&gate.type_name) => false,
        _ if behaviour_of(&gate.type_name).is_some() => true,
        _ if COMPUTED.iter().any(|kind| kind.eq_ignore_ascii_case(root)) => false,
        _ if is_modelled(model_of(&gate.type_name)) => true,
        Some(child) if is_modelled(root_model) => {
            let inline = gate.type_name.rsplit_once('/').and_then(|(parent, kind)| model_of(parent).children(kind));
            inline.is_some() || root_model.stored_children.iter().any(|kind| kind.eq_ignore_ascii_case(child))
        }
        // Collections are named in the plural, and views such as `instanceView` are not.
        Some(_) => !matches!(target, Target::Member { name, .. } if !gate.is_listed() && !name.ends_with(['s', 'S'])),
        None => true,
    };
    if is_storable { Ok(()) } else { Err(ArmError::not_implemented(format_args!("{method} {}", gate.type_name))) }
}
