//! Turns competing requests into one scale, and says why.

use super::{LayerId, Request, RequestId, Scale, Step, Subject};
use crate::tuning::{Combine, Rule, Time};

/// What became of a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It sets its layer's value, or is a factor of it.
    Wins,
    Overruled,
    /// It is above 1 on a `slowest` layer.
    Capped,
    /// Its layer is muted, or another is soloed.
    Silenced,
    /// It does not reach this clock.
    OutOfReach,
}

/// Why a clock runs at the speed it does.
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    pub layers: Vec<LayerVerdict<'a>>,
    /// The layers' product, or the queue's winner, before the clamp and pause.
    pub combined: Scale,
    pub scale: Scale,
}

#[derive(Clone, Debug)]
pub struct LayerVerdict<'a> {
    pub layer: LayerId,
    pub value: Scale,
    pub silenced: bool,
    pub requests: Vec<RequestVerdict<'a>>,
}

#[derive(Clone, Debug)]
pub struct RequestVerdict<'a> {
    pub request: &'a Request,
    pub value: Scale,
    pub standing: Standing,
}

/// One clock's view of the requests, sampled `ahead` of now.
pub(super) struct Arbiter<'a, 'rules> {
    /// Sorted by layer, then oldest first.
    pub(super) requests: &'a [Request],
    pub(super) rules: &'rules Time,
    pub(super) subject: Subject,
    pub(super) ahead: Step,
    pub(super) paused: bool,
}

impl<'a> Arbiter<'a, '_> {
    pub(super) fn scale(&self) -> Scale {
        if self.paused {
            return Scale::STOPPED;
        }
        Scale(self.combined().get().min(self.rules.max.get()).max(self.rules.min.get()))
    }

    fn combined(&self) -> Scale {
        self.contests()
            .fold(Scale::NORMAL, |product, (rule, rivals)| product.times(self.decide(rule, rivals).0))
    }

    /// The groups of requests that compete with each other: each layer's, or all of them in a queue.
    pub(super) fn contests(&self) -> impl Iterator<Item = (Rule, &'a [Request])> {
        let queue = self.rules.combine == Combine::Queue;
        self.requests.chunk_by(move |a, b| queue || a.layer == b.layer).map(move |rivals| {
            (if queue { Rule::Priority } else { self.rules.layers[rivals[0].layer.0].rule }, rivals)
        })
    }

    /// The contest's value, and its winner where the rule picks one.
    fn decide(&self, rule: Rule, rivals: &'a [Request]) -> (Scale, Option<&'a Request>) {
        let mut bids = rivals
            .iter()
            .filter(|request| self.hears(request))
            .map(|request| (request.value_after(self.ahead), request));
        let winner = match rule {
            Rule::Multiply => return (bids.fold(Scale::NORMAL, |product, bid| product.times(bid.0)), None),
            Rule::Priority => bids.max_by_key(|(_, request)| (request.effect.priority, request.id)),
            // `max_by` keeps the last of equals, which is the newest.
            Rule::Slowest => bids.filter(|bid| bid.0 <= Scale::NORMAL).max_by(|a, b| b.0.0.total_cmp(&a.0.0)),
            Rule::Fastest => bids.max_by(|a, b| a.0.0.total_cmp(&b.0.0)),
            Rule::Newest => bids.next_back(),
            Rule::Oldest => bids.next(),
        };
        winner.map_or((Scale::NORMAL, None), |(value, request)| (value, Some(request)))
    }

    #[inline]
    fn hears(&self, request: &Request) -> bool {
        request.reaches(self.subject) && !self.is_silenced(request.layer)
    }

    pub(super) fn winner(&self, rule: Rule, rivals: &'a [Request]) -> Option<RequestId> {
        self.decide(rule, rivals).1.map(|winner| winner.id)
    }

    pub(super) fn wins(&self, request: &Request, rule: Rule, winner: Option<RequestId>) -> bool {
        if rule == Rule::Multiply { self.hears(request) } else { winner == Some(request.id) }
    }

    fn is_silenced(&self, layer: LayerId) -> bool {
        let own = &self.rules.layers[layer.0];
        own.mute || (!own.solo && self.rules.layers.values().any(|other| other.solo))
    }

    /// A verdict for each request, in their order.
    fn verdicts(&self) -> impl Iterator<Item = RequestVerdict<'a>> {
        self.contests().flat_map(move |(rule, rivals)| {
            let winner = self.winner(rule, rivals);
            rivals.iter().map(move |request| {
                let value = request.value_after(self.ahead);
                let standing = match rule {
                    _ if self.is_silenced(request.layer) => Standing::Silenced,
                    _ if !request.reaches(self.subject) => Standing::OutOfReach,
                    _ if self.wins(request, rule, winner) => Standing::Wins,
                    Rule::Slowest if value > Scale::NORMAL => Standing::Capped,
                    _ => Standing::Overruled,
                };
                RequestVerdict { request, value, standing }
            })
        })
    }

    pub(super) fn explain(&self) -> Explanation<'a> {
        let empty = |layer| LayerVerdict {
            layer,
            value: Scale::NORMAL,
            silenced: self.is_silenced(layer),
            requests: Vec::new(),
        };
        let mut layers: Vec<_> = (0..self.rules.layers.len()).map(LayerId).map(empty).collect();
        for verdict in self.verdicts() {
            let layer = &mut layers[verdict.request.layer.0];
            if verdict.standing == Standing::Wins {
                layer.value = layer.value.times(verdict.value);
            }
            layer.requests.push(verdict);
        }
        Explanation { layers, combined: self.combined(), scale: self.scale() }
    }
}
