//! Splitting a proof into independent positions, for searches that do not talk to each other.

use super::work::Work;
use super::{Claim, ProofSearch};
use crate::limits::Meter;
use crate::search::Engine;

/// A share is made of positions that are each no more than one in so many parts of it.
const PARTS_A_SHARE: Work = 2.0;
/// The positions that it may look at for each share, to get there.
const JOBS_A_SHARE: usize = 8;

impl ProofSearch {
    /// Makes its runs work only on share `index`, from 0, of `count`. Searches that have
    /// [merged](ProofSearch::merge) the same texts split the work alike, and merging what they save
    /// puts it together again.
    ///
    /// # Panics
    /// Unless `index` is below `count`.
    pub fn keep_share(&mut self, engine: &Engine, index: usize, count: usize) {
        let (mut engine, mut meter) = (
            self.engines(engine).swap_remove(0),
            Meter::start(&self.limits),
        );
        self.share = None;
        self.take_first_look(&mut engine, &mut meter);
        let mut jobs = 0..JOBS_A_SHARE * count;
        let claims = loop {
            let (claims, is_even) = self.split(count);
            let goes_on = !is_even && !meter.is_over() && jobs.next().is_some();
            let Some(assignment) = goes_on.then(|| self.assign()).flatten() else {
                break claims;
            };
            let mut own = Meter::start(&meter.share(1));
            let finding = assignment.0.run(&mut engine, &mut own).ok();
            meter.charge(own.nodes());
            self.finish(&assignment, finding, own.nodes());
        };

        let mut shares = vec![(0.0, Vec::new()); count];
        for claim in claims {
            let least = shares.iter_mut().min_by(|a, b| Work::total_cmp(&a.0, &b.0));
            let (work, share) = least.expect("there is a share");
            *work += self.work(&claim);
            share.push(claim);
        }
        self.share = Some(shares.swap_remove(index).1);
    }

    /// Whether it has a share, and has settled all of it.
    #[must_use]
    pub fn is_share_done(&self) -> bool {
        self.share.is_some() && self.open_claims().is_empty()
    }

    /// The open positions, hardest first, and whether they are small enough for `count` even shares.
    fn split(&self, count: usize) -> (Vec<Claim>, bool) {
        let mut claims = self.open_claims();
        loop {
            let total: Work = claims.iter().map(|it| self.work(it)).sum();
            let is_large = |it: &&Claim| self.work(it) * PARTS_A_SHARE * count as Work > total;
            let Some(hardest) = claims.first().filter(is_large) else {
                return (claims, true);
            };
            let Some(mut defences) = self.open_defences(hardest) else {
                return (claims, false);
            };
            defences.retain(|new| claims.iter().all(|it| it.node != new.node));
            defences.extend(claims.drain(1..));
            claims = self.hardest_first(defences);
        }
    }
}
