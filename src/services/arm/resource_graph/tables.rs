//! The tables `resources` and `resourcecontainers`, as one caller sees them.

use std::{collections::BTreeSet, sync::Arc};

use jiff::Timestamp;
use serde_json::{Value, json};
use uuid::Uuid;

use super::errors;
use crate::{
    azure::{ApiVersion, ArmResult, GROUP_TYPE, Location, ResourceId, json::Json},
    cloud::{Intent, Resource, View, World},
    engine::render,
    providers::{
        authorization::access::{Caller, resource_type},
        compute::{disk, virtual_machine},
    },
    query::{Column, Datum, Outcome, Problem, Source, Table, Type},
    services::arm::{resources::is_tracked, subscriptions},
    text::join,
};

const TEXTS: [&str; 9] =
    ["id", "name", "type", "tenantId", "kind", "location", "resourceGroup", "subscriptionId", "managedBy"];
/// These are made only if the query reads them, since rendering every resource would cost far more than most queries do.
const DYNAMICS: [&str; 7] = ["sku", "plan", "properties", "tags", "identity", "zones", "extendedLocation"];

pub struct Estate<'a> {
    world: World<'a>,
    tenant: Uuid,
    now: Timestamp,
    /// In order of id.
    entries: Vec<Entry<'a>>,
}

enum Entry<'a> {
    /// With what ARM says of it.
    Subscription(ResourceId, Value),
    Stored(&'a Arc<Resource>),
}

impl<'a> Estate<'a> {
    /// Without `named` subscriptions, it has all of the tenant's. Those that the caller may not read are left out.
    pub fn seen_by(
        world: World<'a>,
        intent: &Intent,
        tenant: Uuid,
        named: Option<&[Uuid]>,
        now: Timestamp,
    ) -> ArmResult<Self> {
        let own = world.subscription_of_test(&intent.principal).map(|id| [id]);
        let existing = existing_subscriptions(world, tenant, named.or(own.as_ref().map(|own| &own[..])));
        if existing.is_empty() {
            return Err(errors::no_subscription(&join(named.unwrap_or_default(), " ")));
        }
        let caller = Caller::of(world, intent);
        let may_read = |own: &Resource| {
            caller.as_ref().is_none_or(|caller| caller.may(&format!("{}/read", resource_type(&own.type_name)), &own.id))
        };
        let mut entries = Vec::new();
        for id in existing.into_iter().filter(|id| caller.as_ref().is_none_or(|caller| caller.has_role_within(id))) {
            let stored =
                world.store.within(&id, None).filter(|own| (own.id.is_group() || is_tracked(own)) && may_read(own));
            entries.push(Entry::Subscription(id.clone(), subscriptions::describe(world, &id, tenant)));
            entries.extend(stored.map(Entry::Stored));
        }
        if entries.is_empty() { Err(errors::access_denied()) } else { Ok(Self { world, tenant, now, entries }) }
    }

    fn row(&self, place: usize, entry: &Entry<'_>) -> Vec<Datum> {
        let (id, name, type_name, location, document) = match entry {
            Entry::Subscription(id, own) => {
                (id, own["displayName"].text(), "Microsoft.Resources/subscriptions", "", own)
            }
            Entry::Stored(own) => {
                let location = own.location.as_ref().map_or("", Location::as_str);
                (&own.id, own.id.name(), resource_type(&own.type_name), location, &*own.document)
            }
        };
        let lower = |text: Option<&str>| text.unwrap_or_default().to_lowercase();
        let holder = (type_name == disk::TYPE).then(|| disk::managed_by(self.world.store, id)).flatten();
        let texts: [&str; TEXTS.len()] = [
            id.as_str(),
            name,
            &type_name.to_lowercase(),
            &self.tenant.to_string(),
            document["kind"].text(),
            location,
            &lower(id.group()),
            &lower(id.subscription()),
            holder.as_deref().unwrap_or(document["managedBy"].text()),
        ];
        let dynamics = (0..DYNAMICS.len()).map(|column| Datum::Deferred(place * DYNAMICS.len() + column));
        let newest = self.world.profile.offer(type_name).map(|offer| offer.newest_stable());
        let version = newest.map(|version| version.to_string()).unwrap_or_default();
        texts.into_iter().map(Datum::from).chain(dynamics).chain([version.into()]).collect()
    }

    fn properties(&self, resource: &Arc<Resource>) -> Value {
        if resource.id.is_group() {
            return json!({ "provisioningState": resource.provisioning_state(&resource.id) });
        }
        let is_machine = *resource.type_name == *virtual_machine::TYPE;
        let view = View { instance_view: is_machine, ..View::at(ApiVersion::NEWEST) };
        let mut properties = render::whole(self.world, resource, view).unset("properties").unwrap_or_default();
        if let Some(mut view) = is_machine.then(|| properties.unset("instanceView")).flatten() {
            let power = view["statuses"]
                .items()
                .iter()
                .find(|status| status["code"].text().starts_with("PowerState/"))
                .cloned();
            view.members()
                .retain(|key, _| matches!(&**key, "computerName" | "hyperVGeneration" | "osName" | "osVersion"));
            view.fill("powerState", power);
            properties.set("extended.instanceView", view);
        }
        properties
    }
}

/// Unless the profile names its subscriptions, any id is one, and the tenant's are those that hold something.
fn existing_subscriptions(world: World<'_>, tenant: Uuid, named: Option<&[Uuid]>) -> BTreeSet<ResourceId> {
    let id = |guid: &Uuid| ResourceId::of_subscription(&guid.to_string());
    let listed = &world.profile.subscriptions;
    let of_tenant = listed.iter().filter(|own| own.tenant.is_none_or(|own| own == tenant)).map(|own| &own.id);
    match named {
        _ if !listed.is_empty() => {
            of_tenant.filter(|guid| named.is_none_or(|named| named.contains(guid))).map(id).collect()
        }
        Some(named) => named.iter().map(id).collect(),
        None => {
            let in_use = world.store.of_type(GROUP_TYPE, &ResourceId::tenant()).map(|group| group.id.subscription_id());
            in_use.chain([world.profile.home_subscription_id()]).collect()
        }
    }
}

impl Source for Estate<'_> {
    fn table(&self, name: Option<&str>) -> Outcome<Table> {
        let wants_containers = match &*name.unwrap_or("resources").to_lowercase() {
            "resources" => false,
            "resourcecontainers" => true,
            // Azure has some seventy more, and adds to them. Each name ends so.
            other if other.ends_with("resources") || other.ends_with("changes") => {
                return Err(Problem::NotImplemented(format!("the table `{other}`")));
            }
            _ => return Err(Problem::UnknownTable(name.unwrap_or_default().into())),
        };
        let is_container = |entry: &Entry<'_>| !matches!(entry, Entry::Stored(own) if !own.id.is_group());
        let chosen = self.entries.iter().enumerate().filter(|(_, entry)| is_container(entry) == wants_containers);
        let columns =
            TEXTS.map(|name| (name, Type::String)).into_iter().chain(DYNAMICS.map(|name| (name, Type::Dynamic)));
        let version = Column { is_hidden: true, ..Column::new("apiVersion", Type::String) };
        Ok(Table {
            columns: columns.map(|(name, kind)| Column::new(name, kind)).chain([version]).collect(),
            rows: chosen.map(|(place, entry)| self.row(place, entry)).collect(),
        })
    }

    fn load(&self, key: usize) -> Value {
        match (&self.entries[key / DYNAMICS.len()], DYNAMICS[key % DYNAMICS.len()]) {
            (Entry::Subscription(_, own), "properties") => json!({
                "state": own["state"],
                "subscriptionPolicies": own["subscriptionPolicies"],
                "managementGroupAncestorsChain": [{ "name": self.tenant, "displayName": "Tenant Root Group" }],
            }),
            (Entry::Subscription(_, own), column) => own[column].clone(),
            (Entry::Stored(own), "properties") => self.properties(own),
            (Entry::Stored(own), column) => {
                let mut value = own.document[column].clone();
                own.shared.expand(&mut value);
                value
            }
        }
    }

    fn rows(&self) -> usize {
        self.entries.len()
    }

    fn now(&self) -> Timestamp {
        self.now
    }
}
