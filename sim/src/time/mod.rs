//! Time units, curves, requests and their arbitration.

mod arbitration;
mod dilation;
mod duration;
mod request;
mod units;

pub use arbitration::{Explanation, LayerVerdict, RequestVerdict, Standing};
pub(crate) use dilation::{Dilation, Step};
pub use duration::{Duration, Lifetime, Unit};
pub use request::{ActorId, LayerId, Request, RequestId, Source, Subject};
pub use timewright_eases::{Curve, CurveKey, Ease, NamedEase};
pub use units::{Flicks, Scale, Tick, TickRate};
