//! A socket that listens until it is dropped.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use timewright_base::failure::Failure;

pub(super) struct Acceptor {
    address: SocketAddr,
    is_closed: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Acceptor {
    /// `let_in` is called on the acceptor's own thread, so it must not wait.
    pub fn open(address: SocketAddr, let_in: impl Fn(TcpStream) + Send + 'static) -> Result<Self, Failure> {
        let failure = |error: std::io::Error| {
            let is_taken = error.kind() == std::io::ErrorKind::AddrInUse;
            let advice = if is_taken { ". Is another studio listening there?" } else { "" };
            Failure::Other(format!("cannot listen on {address}: {error}{advice}"))
        };
        let socket = TcpListener::bind(address).map_err(failure)?;
        let address = socket.local_addr().map_err(failure)?;
        let is_closed = Arc::new(AtomicBool::new(false));
        let flag = is_closed.clone();
        let keep = move || {
            for stream in socket.incoming().take_while(|_| !flag.load(Ordering::SeqCst)) {
                match stream {
                    Ok(stream) => let_in(stream),
                    // Out of handles, most likely, which a busy loop would not mend.
                    Err(_) => std::thread::sleep(Duration::from_millis(50)),
                }
            }
        };
        Ok(Self { address, is_closed, thread: Some(Builder::new().spawn(keep).map_err(failure)?) })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Acceptor {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::SeqCst);
        // Nothing but a connection ends the wait for one.
        let mut own = self.address;
        if own.ip().is_unspecified() {
            own.set_ip(if own.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
        }
        if TcpStream::connect_timeout(&own, Duration::from_millis(200)).is_ok()
            && let Some(thread) = self.thread.take()
        {
            thread.join().ok();
        }
    }
}
