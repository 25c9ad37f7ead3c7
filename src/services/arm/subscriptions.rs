//! Tenants, subscriptions and their locations.

use serde_json::{Value, json};
use uuid::Uuid;

use crate::{
    azure::{ApiVersion, ResourceId, json::Json},
    cloud::World,
    engine::{Answer, Page},
    profile::{Profile, Region},
};

pub fn describe_tenant(tenant: Uuid) -> Value {
    json!({ "id": format!("/tenants/{tenant}"), "tenantId": tenant, "tenantCategory": "Home", "countryCode": "US", "displayName": "armlet" })
}

pub fn tenants(tenant: Uuid) -> Answer {
    Answer::page(Page::whole([describe_tenant(tenant)].into_iter()))
}

/// A subscription with no tenant of its own is in the caller's.
pub fn describe(world: World<'_>, id: &ResourceId, callers_tenant: Uuid) -> Value {
    let named = world.profile.named_subscription(id.name());
    let mut subscription = json!({
        "id": id.as_str(),
        "authorizationSource": "RoleBased",
        "managedByTenants": [],
        "subscriptionId": id.name(),
        "tenantId": named.and_then(|named| named.tenant).unwrap_or(callers_tenant),
        "displayName": world.profile.subscription_name(id.name()),
        "state": "Enabled",
        "subscriptionPolicies": { "locationPlacementId": "Public_2014-09-01", "quotaId": "PayAsYouGo_2014-09-01", "spendingLimit": "Off" },
    });
    subscription.fill("tags", world.store.get(id).map(|record| record.document["tags"].clone()));
    subscription
}

pub fn list(world: World<'_>, tenant: Uuid, client_id: &str) -> Answer {
    let named = &world.profile.subscriptions;
    let visible = named.iter().filter(|named| named.tenant.is_none_or(|own| own == tenant)).map(|named| named.id);
    let ids = visible.chain(named.is_empty().then(|| world.profile.home_subscription()));
    let ids = world.subscription_of_test(client_id).map_or_else(|| ids.collect(), |own| vec![own]).into_iter();
    Answer::page(Page::whole(ids.map(|id| describe(world, &ResourceId::of_subscription(&id.to_string()), tenant))))
}

pub fn locations(profile: &Profile, subscription: &ResourceId, version: ApiVersion) -> Answer {
    let has_metadata = version.reaches(ApiVersion::new(2019, 11, 1));
    let regions = profile.regions.iter().filter(|region| region.is_physical || has_metadata);
    Answer::page(Page::whole(regions.map(|region| {
        let id = subscription.child("locations", region.name.as_str());
        let mut location = json!({ "id": id.as_str(), "name": region.name, "displayName": region.display_name });
        match (has_metadata, &region.geography) {
            (true, _) => add_metadata(profile, subscription, region, version, &mut location),
            (false, Some(geography)) => {
                location.set("longitude", geography.longitude);
                location.set("latitude", geography.latitude);
            }
            (false, None) => {}
        }
        location
    })))
}

fn add_metadata(
    profile: &Profile,
    subscription: &ResourceId,
    region: &Region,
    version: ApiVersion,
    location: &mut Value,
) {
    location.set("type", "Region");
    location.set("regionalDisplayName", region.display_name.as_str());
    location.set("metadata.regionType", if region.is_physical { "Physical" } else { "Logical" });
    let Some(geography) = &region.geography else { return };
    if !geography.group.is_empty() {
        location.set("regionalDisplayName", format!("({}) {}", geography.group, region.display_name));
    }
    let facts = [
        ("regionCategory", geography.category),
        ("geography", geography.name),
        ("geographyGroup", geography.group),
        ("longitude", geography.longitude),
        ("latitude", geography.latitude),
        ("physicalLocation", geography.place),
    ];
    facts
        .into_iter()
        .filter(|(_, fact)| !fact.is_empty())
        .for_each(|(key, fact)| location.slot("metadata").set(key, fact));
    if region.is_physical {
        let pairs = geography
            .pair
            .split_terminator(',')
            .map(|pair| json!({ "name": pair, "id": subscription.child("locations", pair).as_str() }));
        location.set("metadata.pairedRegion", pairs.collect::<Value>());
    }
    if region.zones > 0 && version.reaches(ApiVersion::new(2022, 12, 1)) {
        let mapping =
            |zone: String| json!({ "logicalZone": zone, "physicalZone": format!("{}-az{zone}", region.name) });
        location
            .set("availabilityZoneMappings", profile.zones(&region.name).into_iter().map(mapping).collect::<Value>());
    }
}
