//! Running a proof search: each thread takes a job from the graph, does it, and enters the result.

use std::mem::DropGuard;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::graph::{Edge, Graph, NodeId};
use super::job::{self, Finding, Job};
use super::place::Place;
use super::work::{self, FAILED, PROVED, Work};
use super::{Claim, ProofSearch};
use crate::game::{BoardSize, Move, Point, Rule};
use crate::limits::{Limits, Meter};
use crate::search::Engine;
use crate::solve::{Check, Proof, ProofError, Solution, Verdict, exact};

/// Half of the memory is for the graph, and a quarter each for the engines and the solvers.
const GRAPH_PARTS: usize = 2;
const THREAD_PARTS: usize = 4;
/// A larger table is of no use to searches this short.
const MOST_TABLE_BYTES: usize = 128 << 20;
/// The winner tries another move once the last has proved this many times as hard as expected.
const PATIENCE: Work = 8.0;

/// A job, and the nodes from its claim down to it.
type Assignment = (Job, Vec<NodeId>);

/// What the threads share.
struct Team<'a, F> {
    search: &'a mut ProofSearch,
    meter: &'a mut Meter,
    on_step: F,
    /// Where it gives up.
    most_work: Work,
    bytes_a_thread: usize,
    jobs_running: usize,
    is_ended: bool,
}

impl ProofSearch {
    /// Searches on the threads of `engine`, with its weights, until the game is decided or a limit is
    /// reached. It is shown to `on_step` after each position, to be watched or saved.
    ///
    /// The verdict is a win or a loss with its proof, a draw if both are ruled out, or else unknown.
    pub fn run(&mut self, engine: &Engine, on_step: impl FnMut(&Self) + Send) -> Solution<Point> {
        self.run_on(
            &mut self.engines(engine),
            (&self.limits.clone(), FAILED),
            on_step,
        )
    }

    /// As [`ProofSearch::run`]. It gives up where a proof is expected to take `most_work`.
    pub(super) fn run_on(
        &mut self,
        engines: &mut [Engine],
        (limits, most_work): (&Limits, Work),
        mut on_step: impl FnMut(&Self) + Send,
    ) -> Solution<Point> {
        if self.position.outcome().is_some() {
            return exact(&self.position, limits).expect("a game that is over stands as it is");
        }
        let (mut meter, threads) = (Meter::start(limits), engines.len());
        self.take_first_look(&mut engines[0], &mut meter);
        loop {
            let team = Mutex::new(Team {
                bytes_a_thread: self.bytes_a_thread(threads),
                search: self,
                meter: &mut meter,
                on_step: &mut on_step,
                most_work,
                jobs_running: 0,
                is_ended: false,
            });
            let (news, mut engines) = (Condvar::new(), engines.iter_mut());
            let own = engines.next().expect("an engine has a thread");
            thread::scope(|scope| {
                for engine in engines {
                    scope.spawn(|| take_jobs(&team, &news, engine));
                }
                take_jobs(&team, &news, own);
            });
            self.update_all();
            let Some(proof) = self.proof() else {
                return Solution::new(self.failure(), Vec::new(), &meter);
            };
            match self.reopen_gaps(&proof, threads, &meter) {
                Ok(false) => return self.conclude(proof, &meter),
                Ok(true) if !meter.is_over() => {}
                _ => return Solution::new(Verdict::Unknown, Vec::new(), &meter),
            }
        }
    }

    pub(super) fn engines(&self, engine: &Engine) -> Vec<Engine> {
        let mut engines = engine.split(self.bytes_a_thread(engine.threads()).min(MOST_TABLE_BYTES));
        // The work of a proof is judged by the network's own scores.
        engines.iter_mut().for_each(Engine::drop_calibration);
        engines
    }

    fn bytes_a_thread(&self, threads: usize) -> usize {
        Meter::start(&self.limits).memory() / THREAD_PARTS / threads
    }

    pub(super) fn take_first_look(&mut self, engine: &mut Engine, meter: &mut Meter) {
        let is_new = |root: &Claim| self.work(root).to_bits() == work::UNKNOWN.to_bits();
        if self.roots.iter().all(is_new) {
            let works = job::first_look(&self.place(&self.roots[0]), engine, meter);
            for (root, work) in self.roots.iter().zip(works) {
                self.graph[root.node].own_work = work;
            }
            self.update_all();
        }
    }

    pub(super) fn update_all(&mut self) {
        self.graph
            .update_all(&self.roots.each_ref().map(|it| it.node));
    }

    /// The next job, unless all that is worth doing is being done.
    pub(super) fn assign(&mut self) -> Option<Assignment> {
        let (claim, path) = loop {
            let (changes, mut path) = (self.graph.changes, Vec::new());
            let mut claims = self.open_claims().into_iter();
            match claims.find(|claim| self.graph.descend(claim.node, &mut path)) {
                Some(claim) => break (claim, path),
                None if self.graph.changes == changes => return None,
                None => {}
            }
        };
        let (mut place, mut nodes) = (self.place(&claim), vec![claim.node]);
        for edge in &path {
            place.make(place.played(edge));
            nodes.push(edge.to);
        }
        let searched_before = nodes.iter().nth_back(2).map(|&id| self.graph[id].searched);
        let id = *nodes.last().expect("there is the claim's");
        self.graph[id].is_busy = true;
        let (graph, node) = (&self.graph, &self.graph[id]);
        let best = graph.best_attack(id).filter(|_| node.is_attack);
        let is_tried =
            |edge: &&Edge| best.is_none_or(|it| it.to == edge.to) || graph[edge.to].is_settled();
        let tried = node.edges.iter().filter(is_tried);
        let job = Job {
            work: node.work,
            tried: tried.filter_map(|it| place.played(it).point()).collect(),
            seeks_rival: best.is_some(),
            searched: node.searched,
            searched_before: searched_before.unwrap_or(job::MOST_NODES),
            place,
        };
        Some((job, nodes))
    }

    /// Enters the `finding` of a job, if it has one, and the nodes that it `spent`.
    pub(super) fn finish(
        &mut self,
        (job, nodes): &Assignment,
        finding: Option<Finding>,
        spent: u64,
    ) {
        let (graph, id) = (&mut self.graph, *nodes.last().expect("it has a node"));
        graph[id].is_busy = false;
        for &id in nodes {
            graph[id].spent += spent;
        }
        match finding {
            None => {}
            Some(Finding::Settled(work)) => graph[id].own_work = work,
            Some(Finding::Attack {
                point,
                work,
                searched,
            }) => {
                graph[id].searched += searched;
                enter_attack(graph, (job, id), point, work);
            }
            Some(Finding::Defences(defences)) => {
                for (played, work) in defences {
                    graph.link(&job.place, played, work);
                }
                graph[id].own_work = PROVED;
            }
        }
        nodes.iter().rev().for_each(|&id| graph.update(id));
    }

    /// On the unbounded board only the checker knows which far replies matter. This adds those that
    /// have no answer, and tells whether there were any.
    fn reopen_gaps(
        &mut self,
        proof: &Proof,
        threads: usize,
        meter: &Meter,
    ) -> Result<bool, ProofError> {
        if self.position.variant().size() != BoardSize::INFINITE {
            return Ok(false);
        }
        let (nodes, meter) = (Check::GAP_NODES, Some(meter));
        let gaps = proof.gaps(Check {
            threads,
            nodes,
            meter,
        })?;
        for gap in &gaps {
            let (&reply, line) = gap.split_last().expect("a gap is a reply");
            let place = Place::new(&self.position, proof.winner()).along(line);
            let id = self.graph.link(&place, reply, work::LEAST);
            // The solver has had its chance, so the engine is to choose a move.
            if self.graph[id].edges.is_empty() || self.graph[id].is_easy() {
                self.graph[id].own_work = work::LEAST;
                self.graph[id].searched = job::LEAST_NODES;
            }
        }
        self.update_all();
        Ok(!gaps.is_empty())
    }

    fn conclude(&self, proof: Proof, meter: &Meter) -> Solution<Point> {
        let is_win = proof.winner() == self.position.to_move();
        let verdict = if is_win { Verdict::Win } else { Verdict::Loss };
        let mut solution = Solution::new(verdict, proof.winning_line(), meter);
        (solution.is_shortest, solution.proof) = (false, Some(proof));
        solution
    }

    /// The verdict of a search that has no proof.
    fn failure(&self) -> Verdict {
        let plies = Meter::start(&self.limits).plies();
        let has_seen_all = self.position.empty_points().is_some_and(|it| it <= plies)
            && self.roots.iter().all(|root| self.work(root) >= FAILED);
        match self.position.variant().rule() {
            _ if !has_seen_all => Verdict::Unknown,
            // The winner never passes here, and in renju that could be the only way to win.
            Rule::Renju => Verdict::NoWin,
            _ => Verdict::Draw,
        }
    }
}

/// Enters the winner's move that `job` chose at `id`, with the `work` that the engine expects of it.
fn enter_attack(graph: &mut Graph, (job, id): (&Job, NodeId), point: Point, mut work: Work) {
    // A move that was chosen for want of a better is no easier than the last, but for luck.
    if !job.seeks_rival && !job.tried.is_empty() {
        work = work.max(job.work / 2.0);
    }
    let next = graph.link(&job.place, Move::Play(point), work);
    let mut limit = (work * PATIENCE).min(Work::MAX.sqrt());
    if job.seeks_rival {
        limit = graph[id].own_work.max(limit.min(job.work * PATIENCE));
        // Until its defences are listed, the deepest search of a move knows best.
        if graph[next].edges.is_empty() && !graph[next].is_settled() {
            graph[next].own_work = work;
            graph.update(next);
        }
    }
    graph[id].own_work = limit;
}

fn take_jobs<F: FnMut(&ProofSearch)>(team: &Mutex<Team<F>>, news: &Condvar, engine: &mut Engine) {
    // A thread that panics must not leave the others waiting for its job.
    let _farewell = DropGuard::new(team, |team| {
        lock(team).is_ended = true;
        news.notify_all();
    });
    let mut held = lock(team);
    while !held.should_end() {
        let Some(assignment) = held.search.assign() else {
            if held.jobs_running == 0 {
                break;
            }
            held = news.wait(held).unwrap_or_else(PoisonError::into_inner);
            continue;
        };
        let mut meter = Meter::start(&held.job_limits());
        held.jobs_running += 1;
        drop(held);
        let finding = assignment.0.run(engine, &mut meter).ok();

        held = lock(team);
        let team = &mut *held;
        team.jobs_running -= 1;
        team.meter.charge(meter.nodes().max(1));
        team.search.finish(&assignment, finding, meter.nodes());
        (team.on_step)(team.search);
        news.notify_all();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<F> Team<'_, F> {
    fn should_end(&self) -> bool {
        let (search, memory) = (&self.search, self.meter.memory());
        let is_hopeless =
            search.share.is_none() && search.work(search.likelier_root()) >= self.most_work;
        self.is_ended
            || is_hopeless
            || self.meter.is_over()
            || search.graph.bytes() > memory / GRAPH_PARTS
    }

    fn job_limits(&self) -> Limits {
        self.meter.share(1).memory(self.bytes_a_thread)
    }
}
