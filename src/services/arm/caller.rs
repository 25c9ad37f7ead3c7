//! How a call comes to ARM's pipeline: from a client, or from a deployment.

use std::cell::RefCell;

use super::deployments::Agent;
use crate::{
    azure::ArmResult,
    cloud::{Cloud, Transaction, World, tokens::Claims},
};

#[derive(Clone, Copy)]
pub enum Caller<'a> {
    Client(&'a Claims),
    Deployment(&'a Agent),
}

impl<'a> Caller<'a> {
    pub fn tenant(self) -> uuid::Uuid {
        match self {
            Self::Client(claims) => claims.tid,
            Self::Deployment(agent) => agent.tenant,
        }
    }

    pub fn client_id(self) -> &'a str {
        match self {
            Self::Client(claims) => &claims.appid,
            Self::Deployment(agent) => &agent.principal,
        }
    }

    pub fn deployment(self) -> Option<&'a Agent> {
        if let Self::Deployment(agent) = self { Some(agent) } else { None }
    }
}

/// How a call reaches the store.
pub enum StoreAccess<'a, 'tx> {
    /// A client's call takes the lock for each step.
    Locking(&'a Cloud),
    /// A deployment holds it already.
    Within(RefCell<&'a mut Transaction<'tx>>),
}

impl<'a> StoreAccess<'a, '_> {
    pub fn cloud(&self) -> &'a Cloud {
        match self {
            Self::Locking(cloud) => cloud,
            Self::Within(tx) => tx.borrow().cloud,
        }
    }

    /// A deployment may be catching up with a clock that has jumped.
    pub fn now(&self) -> jiff::Timestamp {
        match self {
            Self::Locking(cloud) => cloud.clock.now(),
            Self::Within(tx) => tx.borrow().now,
        }
    }

    pub fn read<T>(&self, look: impl FnOnce(World<'_>) -> T) -> T {
        match self {
            Self::Locking(cloud) => cloud.read(look),
            Self::Within(tx) => look(tx.borrow().world()),
        }
    }

    pub fn write<T>(&self, change: impl FnOnce(&mut Transaction<'_>) -> ArmResult<T>) -> ArmResult<T> {
        match self {
            Self::Locking(cloud) => cloud.write(change),
            Self::Within(tx) => tx.borrow_mut().attempt(change),
        }
    }
}
