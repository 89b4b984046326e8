//! Serves a web export from memory, to this machine alone.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, PoisonError};

use curtain_shared::error::Error;
use tiny_http::{Header, Request, Response};

use super::{Bundle, PAGE};

/// A browser keeps saves for each port, so the same one is taken while it is free.
const USUAL_PORT: u16 = 28_746;

/// Serves for as long as it lives.
pub struct Server {
    http: Arc<tiny_http::Server>,
    port: u16,
    bundle: Arc<Mutex<Arc<Bundle>>>,
}

impl Server {
    pub fn start(bundle: Bundle) -> Result<Self, Error> {
        let listen = |port| tiny_http::Server::http((Ipv4Addr::LOCALHOST, port));
        let http = listen(USUAL_PORT).or_else(|_| listen(0));
        let http = Arc::new(http.map_err(|error| Error::system(format!("The game cannot be served: {error}")))?);
        let port = http.server_addr().to_ip().map_or(0, |address| address.port());
        let server = Self { http: http.clone(), port, bundle: Arc::new(Mutex::new(Arc::new(bundle))) };
        let newest = server.bundle.clone();
        std::thread::spawn(move || {
            for request in http.incoming_requests() {
                let bundle = newest.lock().unwrap_or_else(PoisonError::into_inner).clone();
                // This fails only if the browser has stopped listening.
                std::thread::spawn(move || answer(request, &bundle, port));
            }
        });
        Ok(server)
    }

    pub fn replace(&self, bundle: Bundle) {
        *self.bundle.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(bundle);
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.http.unblock();
    }
}

fn answer(request: Request, bundle: &Bundle, port: u16) -> std::io::Result<()> {
    // Otherwise a site could read the game, by pointing its own name at this machine.
    let hosts = ["127.0.0.1", "localhost"].map(|host| format!("{host}:{port}"));
    let is_own_host = |header: &Header| header.field.equiv("Host") && hosts.contains(&header.value.to_string());
    if !request.headers().iter().any(is_own_host) {
        return request.respond(Response::empty(403));
    }
    let path = request.url().split('?').next().unwrap_or_default();
    let name = if path == "/" { PAGE } else { path.trim_start_matches('/') };
    let Some(file) = bundle.files.iter().find(|file| file.name == name) else {
        return request.respond(Response::empty(404));
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "text/plain; charset=utf-8",
    };
    let headers = [("Content-Type", kind), ("Cache-Control", "no-store")];
    let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok()).collect();
    request.respond(Response::new(200.into(), headers, file.bytes.as_slice(), Some(file.bytes.len()), None))
}
