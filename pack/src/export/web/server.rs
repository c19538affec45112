//! Serves a site from memory to a browser on the same computer. It reads no file that a request names.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::{PAGE, Site};
use crate::export::{ExportError, Result};

const LONGEST_REQUEST: u64 = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Server {
    listener: TcpListener,
    pub port: u16,
}

impl Server {
    /// Port 0 is any that is free.
    pub fn bind(port: u16) -> Result<Self> {
        let refused = |error| ExportError(format!("cannot listen on port {port}: {error}; choose another with --port"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refused)?;
        Ok(Self { port: listener.local_addr().map_err(refused)?.port(), listener })
    }

    /// Serves until the process ends. Each time that the page is loaded, `renew` may give a site to serve from then on.
    pub fn serve(&self, site: Site, mut renew: impl FnMut() -> Option<Site> + Send) {
        let current = Mutex::new((Arc::new(site), &mut renew));
        let site_for = |path: &str| {
            let (site, renew) = &mut *current.lock().unwrap_or_else(PoisonError::into_inner);
            if path == PAGE
                && let Some(renewed) = renew()
            {
                *site = Arc::new(renewed);
            }
            site.clone()
        };
        std::thread::scope(|scope| {
            for stream in self.listener.incoming().flatten() {
                // A browser may drop a connection at any time, which is no fault of ours.
                scope.spawn(|| answer(stream, site_for).ok());
            }
        });
    }
}

fn answer(mut stream: TcpStream, site_for: impl Fn(&str) -> Arc<Site>) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let lines = BufReader::new((&stream).take(LONGEST_REQUEST)).lines().map_while(io::Result::ok);
    let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let target = request.first().and_then(|line| line.strip_prefix("GET /")?.split([' ', '?']).next());
    let Some(path) = target.map(|path| if path.is_empty() { PAGE } else { path }) else {
        return respond(&mut stream, "405 Method Not Allowed", "text/plain", b"");
    };
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("png") => "image/png",
        Some("txt") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    };
    match site_for(path).get(path) {
        Some(bytes) => respond(&mut stream, "200 OK", kind, bytes),
        None => respond(&mut stream, "404 Not Found", "text/plain", b"There is no such file."),
    }
}

fn respond(stream: &mut TcpStream, status: &str, kind: &str, body: &[u8]) -> io::Result<()> {
    let fields = format!("Content-Type: {kind}\r\nContent-Length: {}\r\nCache-Control: no-cache", body.len());
    stream.write_all(format!("HTTP/1.1 {status}\r\n{fields}\r\nConnection: close\r\n\r\n").as_bytes())?;
    stream.write_all(body)
}
