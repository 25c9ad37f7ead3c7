//! Scale sets, which keep their members in step with their capacity and their model.

use std::{collections::HashSet, sync::Arc};

use serde_json::{Value, json};

use super::{
    DIALECT, PROTOCOL, accepted, capacity as cores, extension, flexible, hardware,
    hidden::{ModelVersion, Numbering},
    instance, instance_network, invalid, is_from_client, lifecycle, machine, missing, not_allowed, offerings,
    os_profile, power, proximity_group, scale_set_actions, scale_set_extension, scale_set_views, sizes, spot,
    storage_profile, upgrades, write,
};
use crate::{
    azure::{
        ApiVersion, ArmResult, ResourceId,
        json::{Json, timestamp},
    },
    cloud::{Resource, Store, Transaction},
    engine::{Deleting, Draft, Model, Protocol, Reading, Writing, fields::*},
    providers::container_service,
};

pub const TYPE: &str = "Microsoft.Compute/virtualMachineScaleSets";

pub static MODEL: Model = Model {
    protocol: Protocol { create: write(70), update: write(40), patch: write(40), delete: accepted(60), ..PROTOCOL },
    actions: scale_set_actions::ACTIONS,
    write: Writing {
        merges_put: true,
        is_copied: true,
        admit: machine::respell_identity,
        unoffered: offerings::of_scale_set,
        rules,
        after: |tx, set| tx.copying_from(set, |tx| after_write(tx, set)),
        ..Writing::PLAIN
    },
    delete: Deleting { after: flexible::after_delete, ..Deleting::PLAIN },
    read: Reading {
        decorate: |renderer, _, document| {
            if !renderer.view.user_data {
                document.unset("properties.virtualMachineProfile.userData");
            }
        },
        views: scale_set_views::VIEWS,
        ..Reading::PLAIN
    },
    ..Model::plain(TYPE, &DIALECT, FIELDS)
};

const MOST_INSTANCES: i64 = 1000;
const MOST_IN_ONE_PLACEMENT_GROUP: i64 = 100;

const FIELDS: Fields = &[
    object(
        "sku",
        &[
            text("name"),
            text("tier"),
            ranged("capacity", 0, MOST_INSTANCES).rule("compute/scale-set/set-has-at-most-1000-instances"),
        ],
    ),
    text("zones").list(),
    properties(&[
        flag("singlePlacementGroup"),
        choice("orchestrationMode", &["Uniform", "Flexible"])
            .fixed_by("compute/scale-set/orchestration-mode-cannot-change")
            .since(2020, 12, 1),
        upgrades::POLICY,
        object("scaleInPolicy", &[choice("rules", &["Default", "OldestVM", "NewestVM"]).list()]),
        object("automaticRepairsPolicy", &[flag("enabled"), text("gracePeriod").default("PT30M")]),
        object("virtualMachineProfile", MACHINE_PROFILE),
        machine::CAPABILITIES,
        flag("overprovision"),
        flag("doNotRunExtensionsOnOverprovisionedVMs").since(2019, 3, 1),
        flag("zoneBalance"),
        ranged("platformFaultDomainCount", 1, 5).fixed_by("compute/scale-set/count-of-fault-domains-cannot-change"),
        flag("constrainedMaximumCapacity").since(2023, 3, 1),
        proximity_group::membership("virtualMachineScaleSets"),
        super::host_group::PLACEMENT,
        made("uniqueId"),
        machine::TIME_CREATED,
    ]),
];

const MACHINE_PROFILE: Fields = &[
    object(
        "osProfile",
        &[
            text("computerNamePrefix").required().fixed_by("compute/scale-set/prefix-cannot-change"),
            os_profile::ADMIN_USERNAME,
            os_profile::ADMIN_PASSWORD,
            text("customData").secret(),
            os_profile::LINUX,
            os_profile::WINDOWS,
            os_profile::SECRETS,
            os_profile::ALLOW_EXTENSIONS,
            os_profile::PROVISION_SIGNAL,
        ],
    ),
    storage_profile::FIELD,
    object(
        "networkProfile",
        &[instance_network::CONFIGURATIONS, text("networkApiVersion"), nullable_reference("healthProbe", "probes")],
    )
    .required(),
    machine::SECURITY,
    machine::DIAGNOSTICS,
    scale_set_extension::PROFILE,
    super::reservation_group::ASSOCIATION,
    spot::PRIORITY,
    spot::EVICTION_POLICY,
    spot::BILLING_PROFILE,
    text("userData"),
    made("timeCreated").since(2023, 9, 1),
];

fn capacity(document: &Value) -> i64 {
    document["sku"]["capacity"].as_i64().unwrap_or_default()
}

pub(super) fn most_instances(set: &Value) -> i64 {
    if set["properties"]["singlePlacementGroup"] == true { MOST_IN_ONE_PLACEMENT_GROUP } else { MOST_INSTANCES }
}

/// A set of mixed sizes uses its first.
pub(super) fn size_name(set: &Value) -> &str {
    match set["sku"]["name"].text() {
        mix if mix.eq_ignore_ascii_case("Mix") => set.at("properties.skuProfile.vmSizes")[0]["name"].text(),
        size => size,
    }
}

/// Spreads the members over the set's zones in turn.
pub(super) fn zones_of_member(set: &Resource, number: u64) -> Option<Value> {
    let zones = set.document["zones"].items();
    Some(json!([zones.get((number as usize).checked_rem(zones.len())?)]))
}

/// Keeps the capacity true when a member comes or goes by itself.
pub(super) fn count_members(tx: &mut Transaction<'_>, set: &ResourceId, change: i64) {
    if tx.store().get(set).is_some_and(|set| !set.property("virtualMachineProfile").is_null()) {
        tx.revise(set, |set| *set.document.slot("sku.capacity") = (capacity(&set.document) + change).max(0).into());
        container_service::follow_scale_set(tx, set);
    }
}

pub(super) fn count_out(tx: &mut Transaction<'_>, set: &ResourceId, deleted: &Resource) {
    if !lifecycle::is_scaled_in(deleted) {
        count_members(tx, set, -1);
    }
}

fn rules(tx: &mut Transaction<'_>, draft: &mut Draft) -> ArmResult<()> {
    let guid = draft.guid.to_string();
    let properties = draft.properties();
    let has_model = !properties["virtualMachineProfile"].is_null();
    properties.fill("orchestrationMode", if has_model { "Uniform" } else { "Flexible" });
    properties.set("uniqueId", guid);
    properties.fill("timeCreated", timestamp(tx.now));
    machine::drop_empty_capabilities(properties);
    apply_placement_defaults(draft);
    check_proximity_group(tx, draft)?;
    if has_model {
        return complete_model(tx, draft);
    }
    flexible::apply_defaults(draft);
    Ok(())
}

fn apply_placement_defaults(draft: &mut Draft) {
    let is_uniform = !flexible::is_flexible(&draft.document);
    let is_small = capacity(&draft.document) <= MOST_IN_ONE_PLACEMENT_GROUP;
    draft.properties().fill("singlePlacementGroup", is_uniform && is_small);
    if draft.previous.is_none() && is_uniform && draft.version.reaches(ApiVersion::new(2023, 7, 1)) {
        let is_spread_widely =
            !draft.document["zones"].items().is_empty() && draft.property("singlePlacementGroup") == false;
        draft.properties().fill("platformFaultDomainCount", if is_spread_widely { 1 } else { 5 });
    }
}

fn check_proximity_group(tx: &Transaction<'_>, draft: &Draft) -> ArmResult<()> {
    proximity_group::check_zones(tx, draft)?;
    let moved = draft.previous.as_ref().filter(|_| proximity_group::is_moved(draft));
    if !moved.is_some_and(|set| members(tx.store(), set).iter().any(|member| power::is_allocated(member))) {
        return Ok(());
    }
    let refusal = not_allowed(format!(
        "Updating proximity placement group of VMSS {} is not allowed while the VMSS is running. Please \
         stop/deallocate the VMSS and retry the operation.",
        draft.id.name()
    ));
    tx.profile.rules.enforce("compute/scale-set/set-moves-between-proximity-groups-only-while-deallocated", refusal)
}

fn complete_model(tx: &Transaction<'_>, draft: &mut Draft) -> ArmResult<()> {
    let name = Some(size_name(&draft.document))
        .filter(|name| !name.is_empty())
        .ok_or_else(|| missing("sku.name").by_rule("compute/scale-set/set-with-model-has-size"))?;
    let size = sizes::find(tx.profile, name, "sku.name")?;
    draft.document.fill("sku.tier", size.tier());
    draft.document.fill("sku.capacity", 0);
    let growth = capacity(&draft.document) - draft.previous.as_ref().map_or(0, |previous| capacity(&previous.document));
    let is_spot = spot::is_spot(draft.property("virtualMachineProfile"));
    cores::check_growth(tx.world(), draft, size, is_spot, growth.max(0) as u64)?;

    let is_image_upgraded = draft.property("upgradePolicy.automaticOSUpgradePolicy.enableAutomaticOSUpgrade") == true;
    let model = draft.properties().slot("virtualMachineProfile");
    model.fill("timeCreated", timestamp(tx.now));
    model.fill("storageProfile.osDisk.caching", (!hardware::has_ephemeral_disk(model)).then_some("None"));
    spot::apply_defaults(model);
    storage_profile::complete_model(tx, size, model)?;
    os_profile::apply_update_default(model, is_image_upgraded);
    if flexible::is_flexible(&draft.document) {
        flexible::apply_defaults(draft);
    } else {
        draft.properties().fill("overprovision", true);
        draft.properties().fill("doNotRunExtensionsOnOverprovisionedVMs", false);
    }
    upgrades::apply_defaults(draft);
    if is_from_client(draft) {
        machine::check(tx.world(), draft, size, Some("virtualMachineProfile"))?;
    }
    check_extensions(tx, draft.property("virtualMachineProfile"), &draft.id)?;

    let is_same_model = draft.previous.as_ref().is_some_and(|previous| {
        size.name.eq_ignore_ascii_case(size_name(&previous.document))
            && previous.property("virtualMachineProfile") == draft.property("virtualMachineProfile")
    });
    if !is_same_model {
        draft.hidden.edit(|version: &mut ModelVersion| *version.model.get_or_insert(0) += 1);
    }
    Ok(())
}

fn check_extensions(tx: &Transaction<'_>, model: &Value, id: &ResourceId) -> ArmResult<()> {
    const MOST_EXTENSIONS: usize = 100;
    let extensions = model.at("extensionProfile.extensions").items();
    let mut names = HashSet::new();
    let is_sound = |entry: &Value| names.insert(scale_set_extension::id_on(id, entry));
    if extensions.len() > MOST_EXTENSIONS || !extensions.iter().all(is_sound) {
        return Err(invalid("extensions", "The value of parameter extensions is invalid.")
            .because(format!("a model has at most {MOST_EXTENSIONS} extensions, each with a name of its own"))
            .by_rule("compute/scale-set/models-extensions-have-names-of-their-own"));
    }
    let named = extensions.iter().map(|entry| (entry["name"].text(), entry));
    extension::check_together(tx, named, model.at("storageProfile.osDisk.osType"))
}

/// By number, which is not the order of their ids.
pub fn instances(store: &Store, set: &ResourceId) -> Vec<Arc<Resource>> {
    let mut instances: Vec<Arc<Resource>> = store.of_type(instance::TYPE, set).cloned().collect();
    instances.sort_by_key(|instance| instance::number(&instance.id));
    instances
}

/// Its instances, or the VMs of a Flexible set, oldest first.
pub(super) fn members(store: &Store, set: &Resource) -> Vec<Arc<Resource>> {
    if flexible::is_flexible(&set.document) { flexible::members(store, &set.id) } else { instances(store, &set.id) }
}

fn after_write(tx: &mut Transaction<'_>, set: &Arc<Resource>) -> ArmResult<()> {
    if set.property("virtualMachineProfile").is_null() {
        return Ok(());
    }
    scale_set_extension::follow_model(tx, set)?;
    let kept = scale_in(tx, set)?;
    upgrades::follow_model(tx, set, &kept)?;
    // Numbers are never used twice.
    let first = set.hidden.read::<Numbering>().next_instance;
    let added = (capacity(&set.document) as usize).saturating_sub(kept.len());
    for number in (first..).take(added) {
        let made = match flexible::is_flexible(&set.document) {
            true => flexible::add_member(tx, set, number),
            false => instance::apply_model(tx, set, set.id.child("virtualMachines", &number.to_string())),
        };
        // Azure asks Network for the whole scale-up's addresses at once.
        made.map_err(|error| {
            error.reworded(|text| text.replace("for 1 IP addresses", &format!("for {added} IP addresses")))
        })?;
    }
    tx.edit(&set.id, |stored| {
        // The members have counted themselves in and out, but all of this is one write.
        stored.revision = set.revision;
        stored.document.set("sku.capacity", kept.len() + added);
        stored.hidden.write(&Numbering { next_instance: first + added as u64 });
    });
    container_service::follow_scale_set(tx, &set.id);
    Ok(())
}

/// Deletes the members that are beyond the capacity, and returns the rest.
fn scale_in(tx: &mut Transaction<'_>, set: &Resource) -> ArmResult<Vec<Arc<Resource>>> {
    let mut members = members(tx.store(), set);
    members.retain(|member| !lifecycle::is_scaled_in(member));
    // A new capacity is what should be left, so it does not count those that are going anyway.
    if capacity(&set.document) as usize != members.len() {
        for leaving in members.extract_if(.., |member| member.provisioning_state(&member.id) == "Deleting") {
            lifecycle::scale_in(tx, &leaving)?;
        }
    }
    if set.property("scaleInPolicy.rules")[0].is("OldestVM") {
        members.reverse();
    }
    let is_protected = |member: &Arc<Resource>| instance::is_protected(member, "protectFromScaleIn");
    members.sort_by_key(|member| !is_protected(member));
    let keep = (capacity(&set.document) as usize).max(members.partition_point(is_protected));
    for spare in members.split_off(keep.min(members.len())) {
        lifecycle::scale_in(tx, &spare)?;
    }
    Ok(members)
}
