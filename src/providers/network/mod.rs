//! `Microsoft.Network`.

mod addresses;
mod application_gateway;
mod application_security_group;
mod bastion;
mod busy;
mod ddos_plan;
mod dns;
mod era;
mod firewall;
pub mod interface;
mod ip_group;
mod load_balancer;
mod nat_gateway;
mod peering;
pub mod private_link;
pub mod public_ip;
mod public_ip_prefix;
mod references;
mod route_table;
mod security_group;
mod security_rule;
mod sku;
mod subnet;
mod subnet_services;
mod subnet_users;
mod usages;
pub mod virtual_network;
mod virtual_network_gateway;
mod watcher;

use serde::{Deserialize, Serialize};

pub use self::sku::is_basic;
use crate::{
    azure::{ArmError, ArmResult, ResourceId, json::Json},
    cloud::{Intent, Link, Polling, Transaction},
    engine::{
        AT_ONCE, Answering, Dialect, Draft, Etag, Flaw, Lookup, Model, Poll, Protocol, Step, Writing,
        fields::{Field, Fields, made, text},
        stored,
        write::{Verb, Write},
    },
    text::join,
};

pub const MODELS: &[&Model] = &[
    &virtual_network::MODEL,
    &security_group::MODEL,
    &route_table::MODEL,
    &public_ip::MODEL,
    &public_ip_prefix::MODEL,
    &interface::MODEL,
    &load_balancer::MODEL,
    &nat_gateway::MODEL,
    &application_security_group::MODEL,
    &ip_group::MODEL,
    &ddos_plan::MODEL,
    &watcher::MODEL,
    &application_gateway::MODEL,
    &application_gateway::POLICY,
    &firewall::MODEL,
    &firewall::POLICY,
    &firewall::RULE_COLLECTION_GROUP,
    &bastion::MODEL,
    &virtual_network_gateway::MODEL,
    &virtual_network_gateway::LOCAL_GATEWAY,
    &virtual_network_gateway::CONNECTION,
    &private_link::endpoint::MODEL,
    &private_link::zone_group::MODEL,
    &private_link::service::MODEL,
    &private_link::connection::OF_SERVICE,
    &private_link::connection::OF_STORAGE,
    &private_link::connection::OF_VAULT,
    &private_link::connection::OF_REGISTRY,
    &private_link::connection::OF_POSTGRESQL,
    &private_link::connection::OF_SINGLE_POSTGRESQL,
    &private_link::connection::OF_DISK_ACCESS,
    &private_link::connection::OF_CLUSTER,
    &dns::link::MODEL,
    &dns::private::ZONE,
    &dns::private::A,
    &dns::private::AAAA,
    &dns::private::CNAME,
    &dns::private::MX,
    &dns::private::PTR,
    &dns::private::SOA,
    &dns::private::SRV,
    &dns::private::TXT,
    &dns::public::ZONE,
    &dns::public::A,
    &dns::public::AAAA,
    &dns::public::CAA,
    &dns::public::CNAME,
    &dns::public::DS,
    &dns::public::MX,
    &dns::public::NAPTR,
    &dns::public::NS,
    &dns::public::PTR,
    &dns::public::SOA,
    &dns::public::SRV,
    &dns::public::TLSA,
    &dns::public::TXT,
];

pub const LOOKUPS: &[Lookup] = &[
    public_ip::DNS_NAME_AVAILABILITY,
    usages::USAGES,
    subnet_services::AVAILABLE_DELEGATIONS,
    subnet_services::AVAILABLE_ENDPOINTS,
    private_link::service::AUTO_APPROVED,
    private_link::service::VISIBILITY,
];

/// The rate limit on which a call draws.
pub fn policy(intent: &Intent) -> &'static str {
    if intent.is_read() { "NetworkRead" } else { "NetworkWrite" }
}

const WRITE: Step = Step { poll: Poll::Status, seconds: 4, retry_after: 3 };

const PROTOCOL: Protocol = Protocol {
    polling: &Polling {
        namespace: Some("Microsoft.Network"),
        status_path: "operations",
        result_path: "operationResults",
        is_detailed: false,
        has_output: false,
        empty_status: 204,
    },
    create: WRITE,
    update: WRITE,
    patch: AT_ONCE,
    delete: Step { poll: Poll::Both, seconds: 10, retry_after: 10 },
    created_status: 201,
    creating: "Updating",
};

const DIALECT: Dialect = Dialect {
    protocol: PROTOCOL,
    etag: Etag::Weak,
    check_name,
    flawed,
    error_form: ArmError::with_details,
    dangling,
    in_use: stored::DIALECT.in_use,
    not_found: |id| (stored::DIALECT.not_found)(id).with_details(),
    stale,
    collide: busy::collide,
    unready: busy::unready,
};

const WRITING: Writing = Writing {
    admit: patch_only_tags,
    rules: |_, draft| {
        record_write(draft);
        Ok(())
    },
    ..Writing::PLAIN
};

const ANSWERING: Answering = Answering {
    shows_finished: |renderer| renderer.resource.hidden.read::<LastWrite>().is_unchanged,
    ..Answering::PLAIN
};

/// A type with Network's habits.
const fn plain(name: &'static str, fields: Fields) -> Model {
    Model { write: WRITING, answer: ANSWERING, ..Model::plain(name, &DIALECT, fields) }
}

fn patch_only_tags(tx: &Transaction<'_>, write: &mut Write) -> ArmResult<()> {
    if write.verb == Verb::Put || write.document["properties"].as_object().is_none_or(|changes| changes.is_empty()) {
        return Ok(());
    }
    let message = "PATCH request content includes properties property. Only tags property is currently supported.";
    tx.profile.rules.enforce(
        "network/virtual-network/patch-changes-only-tags",
        refuse("OnlyTagsSupportedForPatch", message).because("send the whole resource with PUT"),
    )
}

const RESOURCE_GUID: Field = made("resourceGuid");
const ZONES: Field = text("zones").list().fixed_by("network/public-ip/zones-cannot-change");

fn refuse(code: &str, message: impl Into<String>) -> ArmError {
    ArmError::new(400, code, message).with_details()
}

fn over_limit(most: usize, count: usize, code: &str, things: &str, owner: &ResourceId) -> ArmError {
    refuse(code, format!("Resource {owner} has {count} {things}, and cannot have more than {most}."))
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct LastWrite {
    /// Whether it left the `properties` as they were. Network finishes such a write before it answers.
    is_unchanged: bool,
}

/// The first step of each type's rules: notes whether the write changes anything, and sets `resourceGuid`.
fn record_write(draft: &mut Draft) {
    let is_unchanged =
        draft.previous.as_ref().is_some_and(|old| old.document.at("properties") == draft.document.at("properties"));
    if is_unchanged != draft.hidden.read::<LastWrite>().is_unchanged {
        draft.hidden.write(&LastWrite { is_unchanged });
    }
    let guid = draft.guid.to_string();
    draft.properties().set("resourceGuid", guid);
}

fn sources(links: &[&Link]) -> String {
    join(links.iter().map(|link| &link.source), ", ")
}

fn check_name(id: &ResourceId) -> ArmResult<()> {
    let (name, is_word) = (id.name(), |c: char| c.is_alphanumeric() || c == '_');
    let is_well_formed = name.starts_with(is_word)
        && name.ends_with(is_word)
        && name.chars().all(|c| is_word(c) || c == '.' || c == '-');
    if is_well_formed && name.chars().count() <= 80 {
        return Ok(());
    }
    let message = format!(
        "Resource name {name} is invalid. The name can be up to 80 characters long. It must begin with a word \
         character, and it must end with a word character or with '_'. The name may contain word characters or '.', \
         '-', '_'."
    );
    Err(refuse("InvalidResourceName", message)
        .by_rule("network/virtual-network/name-begins-and-ends-with-word-character"))
}

fn flawed(id: &ResourceId, flaw: Flaw) -> ArmError {
    let detail = stored::describe(&flaw);
    match flaw {
        Flaw::DuplicateChild { name } => unparsable(
            "DuplicateResourceName",
            format!("Resource {id} has two child resources with the same name ({name})"),
        )
        .by_rule("network/virtual-network/two-children-do-not-share-name"),
        Flaw::Changed { path } if path.ends_with("zones") => refuse(
            "ResourceAvailabilityZonesCannotBeModified",
            format!(
                "Resource {id} has an existing availability zone constraint and the request has a different one. Zones cannot be added/updated/removed once the resource is created."
            ),
        ),
        Flaw::Changed { path } => {
            refuse("PropertyChangeNotAllowed", format!("Changing property '{path}' of resource {id} is not allowed."))
        }
        Flaw::Missing { .. } => {
            unparsable("MissingJsonProperty", detail).by_rule("network/virtual-network/required-field-is-given")
        }
        Flaw::MissingId { .. } => {
            unparsable("MissingJsonReferenceId", detail).by_rule("network/virtual-network/reference-has-id")
        }
        Flaw::NotAChoice { .. } | Flaw::OutOfRange { .. } => {
            unparsable("InvalidJson", detail).by_rule("network/virtual-network/value-is-one-that-its-field-allows")
        }
        Flaw::WrongType { .. } => {
            unparsable("InvalidJson", detail).by_rule("network/virtual-network/value-has-json-type-of-its-field")
        }
        _ => unparsable("InvalidJson", detail),
    }
}

fn unparsable(code: &str, detail: String) -> ArmError {
    refuse("InvalidRequestFormat", "Cannot parse the request.").because(&detail).with_detail(ArmError::new(
        400,
        code,
        detail + ".",
    ))
}

fn dangling(link: &Link) -> ArmError {
    let message = format!(
        "Resource {} referenced by resource {} was not found. Please make sure that the referenced resource exists, \
         and that both resources are in the same region.",
        link.target,
        link.source.root()
    );
    refuse("InvalidResourceReference", message)
        .by_rule("network/interface/reference-names-what-exists")
        .with_detail((stored::DIALECT.not_found)(&link.target))
}

fn stale(id: &ResourceId, sent: &str, current: &str) -> ArmError {
    let detail = format!(
        "Etag provided in if-match header {sent} does not match etag {current} of resource {id} in NRP data store."
    );
    (stored::DIALECT.stale)(id, sent, current).because(&detail).with_detail(ArmError::new(
        412,
        "PreconditionFailedEtagMismatch",
        detail,
    ))
}
