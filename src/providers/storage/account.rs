//! Storage accounts: their fields, their global names and their endpoints.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{DIALECT, firewall, invalid, keys, services, skus, unsupported};
use crate::{
    azure::{ApiVersion, ArmError, ArmResult, Location, ResourceId, json::Json},
    cloud::{Resource, Store, Transaction},
    engine::{
        Action, Dialect, Draft, Lookup, Model, Poll, Reading, Renderer, Step, SubView, Writing, envelope, fields::*,
    },
    providers::{
        network::private_link::list_connections,
        paas::{self, GlobalNames, switch, utc},
    },
};

pub const TYPE: &str = "Microsoft.Storage/storageAccounts";
const NAMES: GlobalNames = GlobalNames("storage account");

pub static MODEL: Model = Model {
    actions: &[
        keys::LIST,
        keys::REGENERATE,
        keys::ACCOUNT_SAS,
        keys::SERVICE_SAS,
        Action {
            name: "failover",
            step: Step { poll: Poll::Result, seconds: 600, retry_after: 17 },
            fields: &[],
            run: fail_over,
        },
    ],
    stored_children: &["networkSecurityPerimeterConfigurations", "storageTaskAssignments"],
    write: Writing {
        merges_put: true,
        unoffered: skus::lacks,
        rules,
        after: services::create_defaults,
        ..Writing::PLAIN
    },
    read: Reading {
        decorate,
        views: &[SubView { name: "privateLinkResources", read: |renderer, _| Ok(private_links(renderer)) }],
        ..Reading::PLAIN
    },
    ..Model::plain(TYPE, &Dialect { check_name: |id| check_name(id.name()), ..DIALECT }, FIELDS)
};

const FIELDS: Fields = &[
    object("sku", &[choice("name", skus::NAMES).required(), made("tier")]).since(2016, 1, 1),
    choice("kind", skus::KINDS).default("Storage").since(2016, 1, 1),
    any("tags").default("{}"),
    properties(&[
        choice("accountType", skus::NAMES),
        made("keyCreationTime").since(2021, 2, 1),
        made("privateEndpointConnections").default("[]").since(2019, 6, 1),
        choice("minimumTlsVersion", &["TLS1_0", "TLS1_1", "TLS1_2", "TLS1_3"]),
        flag("allowBlobPublicAccess"),
        flag("allowSharedKeyAccess"),
        flag("allowCrossTenantReplication"),
        flag("allowCrossTenantDelegationSas").default("false").since(2025, 6, 1),
        flag("isHnsEnabled"),
        flag("isNfsV3Enabled"),
        flag("isSftpEnabled"),
        switch("largeFileSharesState"),
        choice("publicNetworkAccess", &["Enabled", "Disabled", "SecuredByPerimeter"]),
        object("routingPreference", &[flag("publishMicrosoftEndpoints"), flag("publishInternetEndpoints")]),
        object("sasPolicy", &[text("expirationAction").default("Log")]),
        object("immutableStorageWithVersioning", IMMUTABILITY),
        object(
            "networkAcls",
            &[
                any("ipv6Rules").default("[]").since(2023, 1, 1),
                text("bypass").default("AzureServices"),
                object(
                    "virtualNetworkRules",
                    &[text("id"), text("action").default("Allow"), made("state").default(r#""Succeeded""#)],
                )
                .list()
                .default("[]"),
                object("ipRules", &[text("value"), text("action").default("Allow")]).list().default("[]"),
                choice("defaultAction", &["Allow", "Deny"]).default("Allow"),
            ],
        )
        .default("{}")
        .since(2017, 6, 1),
        flag("supportsHttpsTrafficOnly").since(2016, 12, 1),
        object(
            "encryption",
            &[object("services", ENCRYPTED_SERVICES).default("{}"), text("keySource").default("Microsoft.Storage")],
        )
        .default("{}")
        .since(2016, 1, 1),
        choice("accessTier", &["Hot", "Cool", "Cold", "Premium", "Smart"]),
        object(
            "keyPolicy",
            &[ranged("keyExpirationPeriodInDays", 0, i32::MAX as i64)
                .rule("storage/account/keys-lifetime-is-not-negative")],
        ),
        made("creationTime"),
        made("primaryEndpoints").late(),
        made("primaryLocation"),
        made("statusOfPrimary").default(r#""available""#),
        made("secondaryLocation"),
        made("statusOfSecondary"),
        made("secondaryEndpoints").late(),
        made("lastGeoFailoverTime"),
    ]),
];

const IMMUTABILITY: Fields = &[
    flag("enabled"),
    object(
        "immutabilityPolicy",
        &[
            ranged("immutabilityPeriodSinceCreationInDays", 1, 146_000),
            choice("state", &["Unlocked", "Locked", "Disabled"]),
            flag("allowProtectedAppendWrites"),
        ],
    ),
];

const ENCRYPTED_SERVICES: Fields = &[
    object("file", ENCRYPTED).default("{}"),
    object("blob", ENCRYPTED).default("{}"),
    object("table", ENCRYPTED),
    object("queue", ENCRYPTED),
];

const ENCRYPTED: Fields =
    &[text("keyType").default("Account").since(2019, 6, 1), flag("enabled").default("true"), made("lastEnabledTime")];

fn check_name(name: &str) -> ArmResult<()> {
    if (3..=24).contains(&name.len()) && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()) {
        return Ok(());
    }
    let message = format!(
        "{name} is not a valid storage account name. Storage account name must be between 3 and 24 characters in length and use numbers and lower-case letters only."
    );
    Err(ArmError::new(400, "AccountNameInvalid", message)
        .by_rule("storage/account/accounts-name-has-3-to-24-lower-case-letters-and-digits"))
}

/// The account of this name, in any subscription.
pub fn named<'a>(store: &'a Store, name: &str) -> Option<&'a Arc<Resource>> {
    store.get(NAMES.owner(store, name)?)
}

fn already_taken(name: &str) -> String {
    format!("The storage account named {name} is already taken.")
}

pub(super) const NAME_AVAILABILITY: Lookup = Lookup {
    method: "POST",
    name: "Microsoft.Storage/checkNameAvailability",
    read: |call| {
        let body = envelope::parse(call.body)?;
        let name = body["name"].as_str().ok_or_else(|| invalid("name"))?;
        Ok(paas::availability(match check_name(name) {
            Err(error) => Some(("AccountNameInvalid", error.message.clone())),
            Ok(()) => named(call.world.store, name).map(|_| ("AlreadyExists", already_taken(name))),
        }))
    },
};

fn rules(tx: &mut Transaction<'_>, draft: &mut Draft) -> ArmResult<()> {
    claim_name(tx.store(), draft)?;
    skus::apply(tx, draft)?;
    firewall::validate(tx, draft)?;
    if draft.previous.is_none() {
        keys::create(tx, draft);
        apply_defaults(tx, draft);
    }
    for service in draft.properties().slot("encryption.services").members().values_mut() {
        service.fill("lastEnabledTime", utc(tx.now));
    }
    let (name, region) = (draft.id.name().to_owned(), draft.region().to_owned());
    draft.properties().fill("primaryLocation", region);
    assign_endpoints(tx, &name, &mut draft.document);
    Ok(())
}

fn claim_name(store: &Store, draft: &mut Draft) -> ArmResult<()> {
    let name = draft.id.name().to_owned();
    let Err(owner) = NAMES.claim(store, draft, &name) else { return Ok(()) };
    let error = match owner.subscription_id() == draft.id.subscription_id() {
        true => ArmError::new(
            409,
            "StorageAccountInAnotherResourceGroup",
            format!("The account {name} is already in another resource group in this susbscription."),
        ),
        false => ArmError::new(409, "StorageAccountAlreadyTaken", already_taken(&name)),
    };
    Err(error.because(NAMES.why_taken(owner)).by_rule("storage/account/accounts-name-is-global"))
}

/// Azure's defaults have grown stricter with each api-version.
fn apply_defaults(tx: &Transaction<'_>, draft: &mut Draft) {
    let version = draft.version;
    let is_since = |year, month| version.reaches(ApiVersion::new(year, month, 1));
    let properties = draft.properties();
    properties.set("creationTime", utc(tx.now));
    properties.fill("supportsHttpsTrafficOnly", is_since(2019, 4));
    if is_since(2021, 6) {
        properties.fill("minimumTlsVersion", if is_since(2025, 6) { "TLS1_2" } else { "TLS1_0" });
        properties.fill("allowBlobPublicAccess", !is_since(2023, 1));
    }
    properties.fill("allowCrossTenantReplication", is_since(2023, 1).then_some(false));
}

/// The DNS zone of a region's static websites.
fn web_zone(region: &str) -> u8 {
    match region {
        "centraluseuap" => 2,
        "eastus2euap" => 3,
        "westcentralus" => 4,
        "westus2" => 5,
        "westeurope" => 6,
        "eastasia" => 7,
        "australiaeast" => 8,
        "canadacentral" => 9,
        "japaneast" => 11,
        "eastus" => 13,
        "northcentralus" => 14,
        "northeurope" => 16,
        "centralus" => 19,
        "eastus2" => 20,
        "southcentralus" => 21,
        "westus" => 22,
        "southeastasia" => 23,
        "francecentral" => 28,
        "uksouth" => 33,
        _ => 1,
    }
}

/// Gives the account the endpoints and the secondary region that follow from its kind, SKU and primary region.
fn assign_endpoints(tx: &Transaction<'_>, name: &str, account: &mut Value) {
    let region = Location::new(account.at("properties.primaryLocation").text());
    let (suffix, web) = (&tx.profile.endpoints.storage_suffix, format!("z{}.web", web_zone(region.as_str())));
    let services = services::offered(tx.profile, account);
    let endpoints = |label: String, except: &[&str]| -> Value {
        let kept = services.iter().filter(|service| !except.contains(service));
        kept.map(|service| (*service, format!("https://{label}.{}.{suffix}/", service.replace("web", &web)))).collect()
    };
    let routing = account.at("properties.routingPreference").clone();
    let with_routes = |side: &str, except: &[&str]| {
        let mut all = endpoints(format!("{name}{side}"), except);
        if routing["publishMicrosoftEndpoints"] == true {
            all.set("microsoftEndpoints", endpoints(format!("{name}-microsoftrouting{side}"), except));
        }
        if routing["publishInternetEndpoints"] == true {
            let except = [except, &["queue", "table"]].concat();
            all.set("internetEndpoints", endpoints(format!("{name}-internetrouting{side}"), &except));
        }
        all
    };
    let sku = account["sku"]["name"].text().to_owned();
    let pair = tx.profile.region(&region).and_then(|region| region.geography).map(|geography| geography.pair);
    let pair = pair.filter(|pair| !pair.is_empty() && skus::is_geo_redundant(&sku));
    let properties = account.slot("properties");
    properties.set("primaryEndpoints", with_routes("", &[]));
    properties.members().retain(|key, _| !key.to_lowercase().contains("secondary"));
    properties.fill("secondaryLocation", pair);
    properties.fill("statusOfSecondary", pair.map(|_| "available"));
    properties.fill("secondaryEndpoints", sku.contains("_RA").then(|| with_routes("-secondary", &["file"])));
}

/// An unplanned failover, which leaves the account locally redundant in what was its secondary region.
fn fail_over(tx: &mut Transaction<'_>, account: &Arc<Resource>, _: &Value) -> ArmResult<Option<Value>> {
    let Some(secondary) = account.property("secondaryLocation").as_str() else {
        return Err(unsupported("Failover")
            .because("it is not geo-redundant")
            .by_rule("storage/account/only-geo-redundant-account-fails-over"));
    };
    let mut document = account.document.clone();
    document.set("sku.name", "Standard_LRS");
    document.set("properties.primaryLocation", secondary);
    document.set("properties.lastGeoFailoverTime", utc(tx.now));
    assign_endpoints(tx, account.id.name(), &mut document);
    let account = tx.revise(&account.id, |account| *account.document = document);
    account.map_or(Ok(()), |account| services::create_defaults(tx, &account)).map(|()| None)
}

fn private_links(renderer: &Renderer<'_>) -> Value {
    let suffix = &renderer.world.profile.endpoints.storage_suffix;
    let mut links = Vec::new();
    for service in ["blob", "table", "queue", "file", "web", "dfs"] {
        for (side, endpoints) in [("", "primaryEndpoints"), ("_secondary", "secondaryEndpoints")] {
            if renderer.resource.property(endpoints)[service].is_string() {
                let group = format!("{service}{side}");
                links.push(paas::private_link(renderer, &group, &[&group], &format!("privatelink.{service}.{suffix}")));
            }
        }
    }
    json!({ "value": links })
}

fn decorate(renderer: &Renderer<'_>, id: &ResourceId, document: &mut Value) {
    list_connections(renderer, id, document);
    if !renderer.view.version.reaches(ApiVersion::new(2016, 1, 1)) {
        document.set("properties.accountType", renderer.resource.document["sku"]["name"].clone());
    }
}
