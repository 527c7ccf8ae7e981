//! Time units, curves, requests and their arbitration.

mod arbitration;
mod curve;
mod dilation;
mod duration;
mod ease;
mod request;
mod units;

pub use arbitration::{Explanation, LayerVerdict, RequestVerdict, Standing};
pub use curve::{Curve, CurveKey};
pub(crate) use dilation::{Dilation, Step};
pub use duration::{Duration, Lifetime, Unit};
pub use ease::{Ease, NamedEase};
pub use request::{ActorId, LayerId, Request, RequestId, Source, Subject};
pub use units::{Flicks, Scale, Tick, TickRate};
