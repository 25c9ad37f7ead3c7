//! What is left of each budget.

use std::{collections::VecDeque, hash::BuildHasher, sync::Arc, time::Duration};

use foldhash::{HashMap, quality::RandomState};
use jiff::Timestamp;
use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Intent, Scope, clock::between};
use crate::profile::{Allowance, Budget, Per, Profile};

/// Meters that are full again are forgotten once there are this many, or twice as many as last time.
const FIRST_SWEEP: usize = 4096;

/// One call's demand on one budget.
pub struct Draw {
    pub budget: Arc<Budget>,
    pub allowance: Allowance,
    pub charge: u64,
    /// The rest is filled in by [`Meters::draw`].
    pub remaining: u64,
    /// How long until an enforced budget could pay for the call. Zero if it can now.
    pub wait: Duration,
    pub has_refused: bool,
    /// The calls counted against it, with those that it refused since it last let one through.
    pub measured: u64,
    /// The key of its meter.
    meter: u64,
}

impl Draw {
    /// One for each budget of a policy, as the profile has it in the call's region.
    pub fn all<'a>(
        profile: &'a Profile,
        intent: &'a Intent,
        policy: &str,
        charge: u64,
    ) -> impl Iterator<Item = Self> + use<'a> {
        let has_resource = !intent.name.is_empty() || !intent.group.is_empty();
        let applies = move |budget: &&Arc<Budget>| {
            (budget.per != Per::Resource || has_resource) && !budget.exempts(&intent.type_name, &intent.action)
        };
        profile.budgets(policy).iter().filter(applies).map(move |budget| {
            let allowance = budget.allowance_in(&intent.location);
            // A call that costs more than the whole budget could never be told a true Retry-After.
            let charge = charge.min(allowance.limit);
            Self {
                budget: budget.clone(),
                allowance,
                charge,
                remaining: 0,
                wait: Duration::ZERO,
                has_refused: false,
                measured: 0,
                meter: 0,
            }
        })
    }
}

#[derive(Default)]
pub struct Meters {
    table: Mutex<Table>,
    hasher: RandomState,
}

#[derive(Default)]
struct Table {
    meters: HashMap<u64, Meter>,
    next_sweep: usize,
}

struct Meter {
    budget: Arc<Budget>,
    allowance: Allowance,
    holder: String,
    /// As [`Intent::owner`], or empty if all subscriptions share it.
    owner: String,
    used: u64,
    refused: u64,
    /// A bucket's last refill.
    refilled: Timestamp,
    /// When a window's charges lapse, oldest first.
    lapses: VecDeque<(Timestamp, u64)>,
    /// Until when other callers hold all of it.
    empty_until: Option<Timestamp>,
}

/// One budget that is in use.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct MeterReport {
    pub name: String,
    /// Whose it is: the subscription, region, principal and resource, as far as they count.
    pub holder: String,
    pub limit: u64,
    pub remaining: u64,
    pub enforced: bool,
}

impl Meters {
    /// Pays each tier in turn, and stops at the first that cannot pay in full. Returns whether all could.
    /// All under one lock, so that counts are exact.
    pub fn draw(&self, intent: &Intent, tiers: &mut [Vec<Draw>], now: Timestamp) -> bool {
        let mut table = self.table.lock();
        table.sweep(now);
        let mut is_paid = true;
        for tier in tiers {
            let mut is_short = false;
            for draw in tier.iter_mut() {
                draw.has_refused = !self.meter(&mut table, intent, draw, now).wait_for(draw.charge, now).is_zero();
                is_short |= draw.has_refused;
            }
            let is_reached = is_paid;
            is_paid &= !is_short;
            for draw in tier {
                let meter = table.meters.get_mut(&draw.meter).expect("found above");
                draw.has_refused &= is_reached;
                match (is_paid, draw.has_refused) {
                    (true, _) => meter.spend(draw.charge, now),
                    (_, true) => meter.refused += draw.charge,
                    _ => {}
                }
                draw.remaining = meter.remaining();
                draw.measured = meter.used + meter.refused;
                draw.wait = meter.wait_for(draw.charge, now);
            }
        }
        is_paid
    }

    fn meter<'a>(&self, table: &'a mut Table, intent: &Intent, draw: &mut Draw, now: Timestamp) -> &'a mut Meter {
        let holder = holder(&draw.budget, intent);
        draw.meter = self.hasher.hash_one((Arc::as_ptr(&draw.budget), holder));
        let meter = table.meters.entry(draw.meter).or_insert_with(|| Meter {
            budget: draw.budget.clone(),
            allowance: draw.allowance,
            holder: crate::text::join(holder.iter().filter(|part| !part.is_empty()), " "),
            owner: if holder[0].is_empty() { holder[2] } else { holder[0] }.into(),
            used: 0,
            refused: 0,
            refilled: now,
            lapses: VecDeque::new(),
            empty_until: draw.allowance.empty_for.map(|span| now + span),
        });
        meter.recover(now);
        meter
    }

    pub fn report(&self, scope: &Scope, now: Timestamp) -> Vec<MeterReport> {
        let mut table = self.table.lock();
        let describe = |meter: &mut Meter| {
            meter.recover(now);
            let Allowance { limit, is_enforced, .. } = meter.allowance;
            MeterReport {
                name: meter.budget.name.clone(),
                holder: meter.holder.clone(),
                limit,
                remaining: meter.remaining(),
                enforced: is_enforced,
            }
        };
        let own = table.meters.values_mut().filter(|meter| scope.has_owner(&meter.owner));
        let mut reports: Vec<MeterReport> = own.map(describe).collect();
        reports.sort_by(|left, right| (&left.name, &left.holder).cmp(&(&right.name, &right.holder)));
        reports
    }

    pub(super) fn clear(&self, scope: &Scope) {
        self.table.lock().meters.retain(|_, meter| !scope.has_owner(&meter.owner));
    }
}

fn holder<'a>(budget: &Budget, intent: &'a Intent) -> [&'a str; 3] {
    let own = match budget.per {
        Per::Subscription => "",
        Per::Principal => &intent.principal,
        Per::Resource => intent.id.as_ref().map_or("", |id| id.key()),
    };
    // A budget that Azure counts across regions is still kept apart in a region that has its own allowance.
    let is_regional = budget.is_regional || budget.has_own_allowance_in(&intent.location);
    [&intent.subscription, if is_regional { &intent.location } else { "" }, own]
}

impl Table {
    fn sweep(&mut self, now: Timestamp) {
        if self.meters.len() >= self.next_sweep.max(FIRST_SWEEP) {
            self.meters.retain(|_, meter| {
                meter.recover(now);
                // A new meter would begin empty again.
                meter.used > 0 || meter.allowance.empty_for.is_some()
            });
            self.next_sweep = self.meters.len() * 2;
        }
    }
}

impl Meter {
    fn remaining(&self) -> u64 {
        if self.empty_until.is_some() { 0 } else { self.allowance.limit - self.used }
    }

    fn recover(&mut self, now: Timestamp) {
        self.empty_until.take_if(|end| *end <= now);
        if let Some(refill) = self.allowance.refill {
            let (period, elapsed) = (self.allowance.period, between(self.refilled, now));
            if elapsed < period && self.used > 0 {
                return;
            }
            let periods = (elapsed.as_nanos() / period.as_nanos()) as u64;
            self.used = self.used.saturating_sub(periods.saturating_mul(refill));
            self.refilled = if self.used == 0 { now } else { self.refilled + period * periods as u32 };
        }
        while let Some((_, charge)) = self.lapses.pop_front_if(|(lapse, _)| *lapse <= now) {
            self.used -= charge;
        }
    }

    /// A budget that is not enforced stays at zero, and does not go into debt.
    fn spend(&mut self, charge: u64, now: Timestamp) {
        let charge = charge.min(self.allowance.limit - self.used);
        self.used += charge;
        self.refused = 0;
        if self.allowance.refill.is_some() || charge == 0 {
            return;
        }
        // Charges that are close in time lapse together, which bounds the memory of a large window.
        let lapse = now + self.allowance.period;
        match self.lapses.back_mut() {
            Some((last, total)) if between(*last, lapse) <= self.allowance.period / 3600 => *total += charge,
            _ => self.lapses.push_back((lapse, charge)),
        }
    }

    fn wait_for(&self, charge: u64, now: Timestamp) -> Duration {
        let Allowance { limit, period, refill, is_enforced, .. } = self.allowance;
        if let Some(end) = self.empty_until.filter(|_| is_enforced) {
            return between(now, end);
        }
        let mut lacking = (self.used + charge).saturating_sub(limit);
        if lacking == 0 || !is_enforced {
            return Duration::ZERO;
        }
        if let Some(refill) = refill {
            let periods = lacking.div_ceil(refill).try_into().unwrap_or(u32::MAX);
            return period.saturating_mul(periods).saturating_sub(between(self.refilled, now));
        }
        let enough = self.lapses.iter().find(|(_, freed)| {
            lacking = lacking.saturating_sub(*freed);
            lacking == 0
        });
        enough.map_or(period, |(lapse, _)| between(now, *lapse))
    }
}
