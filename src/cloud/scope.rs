//! How much of the cloud a test drives: all of it, or the one subscription that it has to itself.

use uuid::Uuid;

use super::Intent;
use crate::{azure::ResourceId, profile::Profile};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scope {
    #[default]
    Cloud,
    Subscription(ResourceId),
}

impl Scope {
    pub fn of(subscription: Uuid) -> Self {
        Self::Subscription(ResourceId::of_subscription(&subscription.to_string()))
    }

    /// In lower case.
    pub fn subscription(&self) -> Option<&str> {
        match self {
            Self::Cloud => None,
            Self::Subscription(id) => Some(id.name()),
        }
    }

    /// The id that all of its resources are under.
    pub fn root(&self) -> ResourceId {
        match self {
            Self::Cloud => ResourceId::tenant(),
            Self::Subscription(id) => id.clone(),
        }
    }

    /// The subscription of whatever a scenario names by its group alone.
    pub fn home(&self, profile: &Profile) -> ResourceId {
        match self {
            Self::Cloud => profile.home_subscription_id(),
            Self::Subscription(id) => id.clone(),
        }
    }

    pub fn contains(&self, id: &ResourceId) -> bool {
        match self {
            Self::Cloud => true,
            Self::Subscription(own) => own.contains(id),
        }
    }

    /// What a test means by a whole id. One of the default subscription stands for the same in the test's own.
    pub fn adopt(&self, profile: &Profile, id: ResourceId) -> Result<ResourceId, String> {
        let default = profile.home_subscription_id();
        match self {
            Self::Subscription(own) if default.contains(&id) => {
                Ok(ResourceId::verbatim(&format!("{own}{}", &id.as_str()[default.as_str().len()..])))
            }
            Self::Subscription(own) if !own.contains(&id) => {
                Err(format!("{id} is outside subscription {}", own.name()))
            }
            _ => Ok(id),
        }
    }

    pub fn includes(&self, other: &Self) -> bool {
        *self == Self::Cloud || self == other
    }

    pub fn has_call(&self, intent: &Intent) -> bool {
        self.has_owner(intent.owner())
    }

    /// See [`Intent::owner`].
    pub fn has_owner(&self, owner: &str) -> bool {
        self.subscription().is_none_or(|own| own.eq_ignore_ascii_case(owner))
    }

    /// Ends a sentence about something that is missing from it.
    pub fn suffix(&self) -> String {
        self.subscription().map_or_else(String::new, |id| format!(" in subscription {id}"))
    }
}
