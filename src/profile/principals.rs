//! Who may sign in, and what they may do. Naming any principal turns on secrets and RBAC.

use schemars::JsonSchema;
use serde::Deserialize;
use uuid::{Uuid, uuid};

use super::{Profile, built_in_roles, file::Name};
use crate::{
    azure::{ResourceId, segment},
    text::did_you_mean,
    yaml::{Mistake, Spanned},
};

/// The application that always exists. Unless a profile names it too, it owns everything.
pub const ADMINISTRATOR: Uuid = uuid!("22222222-2222-2222-2222-222222222222");
/// It is in the manual, and so no secret.
pub const ADMINISTRATORS_SECRET: &str = "armlet-secret";

/// An application, or a managed identity.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NamedPrincipal {
    /// An application's id
    pub client_id: Option<Uuid>,
    /// Its one valid secret
    pub secret: Option<String>,
    /// In place of those two, the resource whose managed identity this is: GROUP/NAMESPACE/TYPE/NAME, or a whole id
    pub identity_of: Option<String>,
    #[serde(default)]
    pub roles: Vec<Grant>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Grant {
    /// A built-in role's name
    #[schemars(with = "Option<String>")]
    pub role: Option<Name>,
    /// In place of a role, globs such as Microsoft.Compute/*/read
    #[serde(default)]
    pub actions: Vec<String>,
    /// Globs that are taken back from `actions`
    #[serde(default)]
    pub not_actions: Vec<String>,
    /// A group's name, GROUP/NAMESPACE/TYPE/NAME, or a whole id. By default, the home subscription.
    pub scope: Option<String>,
}

impl Profile {
    /// A whole id, `GROUP`, or `GROUP/NAMESPACE/TYPE/NAME…` in the home subscription.
    pub fn resolve(&self, text: &str) -> Option<ResourceId> {
        Self::resolve_in(&self.home_subscription_id(), text)
    }

    /// The same in any subscription.
    pub fn resolve_in(subscription: &ResourceId, text: &str) -> Option<ResourceId> {
        let group = |name: &str| subscription.child("resourceGroups", &segment(name));
        match text.trim().split_once('/') {
            Some(("", _)) => ResourceId::parse(text.trim()),
            Some((name, rest)) => ResourceId::parse(&format!("{}/providers/{rest}", group(name))),
            None => Some(group(text.trim())),
        }
    }

    pub fn enforces_access(&self) -> bool {
        !self.principals.is_empty()
    }

    /// Each application's client id and secret. The first is the one that armlet hands out.
    pub fn applications(&self) -> impl Iterator<Item = (Uuid, &str)> {
        let named = self.principals.iter().filter_map(|principal| principal.client_id.zip(principal.secret.as_deref()));
        named.chain([(ADMINISTRATOR, ADMINISTRATORS_SECRET)])
    }

    pub fn is_administrator(&self, client_id: &str) -> bool {
        client_id.parse() == Ok(ADMINISTRATOR)
            && self.principals.iter().all(|principal| principal.client_id != Some(ADMINISTRATOR))
    }

    /// Adds principals from a file, once they are found sound.
    pub fn admit(&mut self, principals: &[Spanned<NamedPrincipal>]) -> Result<(), Mistake> {
        for placed in principals {
            let principal = &placed.value;
            match (principal.client_id, &principal.secret, &principal.identity_of) {
                (Some(_), Some(_), None) | (None, None, Some(_)) => {}
                _ => {
                    return Err(Mistake::at(
                        placed,
                        "a principal has a `client_id` and a `secret`, or else `identity_of`",
                    ));
                }
            }
            let mut ids = principal.identity_of.iter().chain(principal.roles.iter().flat_map(|grant| &grant.scope));
            if let Some(wrong) = ids.find(|text| self.resolve(text).is_none()) {
                return Err(Mistake::at(
                    placed,
                    format!("`{wrong}` names no resource; write GROUP, GROUP/NAMESPACE/TYPE/NAME or a whole id"),
                ));
            }
            for grant in &principal.roles {
                match (&grant.role, grant.actions.is_empty()) {
                    (Some(_), true) if !grant.not_actions.is_empty() => {
                        return Err(Mistake::at(placed, "`not_actions` goes with `actions`, and not with a `role`"));
                    }
                    (Some(name), true) => check_role(name)?,
                    (None, false) => {}
                    _ => return Err(Mistake::at(placed, "each of `roles` has a `role`, or else `actions`")),
                }
            }
            self.principals.push(principal.clone());
        }
        Ok(())
    }
}

fn check_role(name: &Name) -> Result<(), Mistake> {
    match built_in_roles().iter().find(|role| role.name.eq_ignore_ascii_case(&name.value)) {
        Some(role) if role.permissions.iter().all(|own| own.actions.is_empty() && own.data_actions.is_empty()) => {
            Err(Mistake::at(
                name,
                format!("armlet does not know what the role `{}` allows; give its `actions` instead", role.name),
            ))
        }
        Some(_) => Ok(()),
        None => {
            let hint = did_you_mean(&name.value, built_in_roles().iter().map(|role| role.name));
            Err(Mistake::at(name, format!("unknown role `{}`{hint}", name.value)))
        }
    }
}
