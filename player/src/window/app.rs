//! The event loop's handler. It is the only place that reads the clock for the game.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::{Fullscreen, Icon, Window, WindowId};

use super::cursors::Cursors;
use super::drivers::Drivers;
use super::ime::InputMethod;
use super::surface::{Holder, Presented, Surface};
use super::system::{AFTER_A_GAMEPAD, System, Vigil};
use super::translate::Translator;
use super::{Message, Wake, no_display, placement, safe_area};
use crate::platform::{DRAWS_AFTER_WAITING, INNER_SIZE_IS_SAFE_AREA, ON_A_PHONE, SLEEP_TAKES_THE_SURFACE};
use crate::render::art_pixels;
use crate::settings::WindowPlace;
use crate::{PlayerError, Shell, ShellEvent};

/// If the loop wakes later than asked by more than this, the process was stopped, and the story skips that time.
const MOST_LATE: Duration = Duration::from_millis(500);
/// How long to wait for a surface that cannot be drawn to just now.
const RETRY: Duration = Duration::from_millis(50);
/// How long the window must lie still before its place is noted. Maximising it comes as a move, a resize and a change of
/// state, in any order.
const SETTLING: Duration = Duration::from_millis(400);

pub(super) struct App {
    /// Declared first, so that it is dropped before the window and the device.
    holder: Holder<Surface>,
    shell: Shell,
    #[cfg(not(any(target_os = "android", target_os = "ios")))]
    access: Option<accesskit_winit::Adapter>,
    window: Option<Arc<Window>>,
    #[cfg_attr(any(target_os = "android", target_os = "ios"), allow(dead_code))]
    proxy: EventLoopProxy<Wake>,
    system: Box<dyn System>,
    vigil: Vigil,
    drivers: Drivers,
    texture_limit: Option<u32>,
    translator: Translator,
    cursors: Cursors,
    input_method: InputMethod,
    /// The moment up to which the shell has been told of time.
    told: Instant,
    /// When the shell asked to be woken.
    due: Option<Instant>,
    /// No frame is drawn before this: not every system's present waits for the display.
    next_frame: Instant,
    refresh: Duration,
    focused: bool,
    hidden: bool,
    fullscreen: bool,
    place: WindowPlace,
    /// When to note the place, after the window has been moved or resized.
    settles: Option<Instant>,
    title: String,
    error: Option<PlayerError>,
}

impl App {
    pub fn new(
        shell: Shell,
        system: Box<dyn System>,
        drivers: Drivers,
        texture_limit: Option<u32>,
        proxy: EventLoopProxy<Wake>,
    ) -> Self {
        Self {
            holder: Holder::new(SLEEP_TAKES_THE_SURFACE),
            shell,
            #[cfg(not(any(target_os = "android", target_os = "ios")))]
            access: None,
            window: None,
            proxy,
            system,
            vigil: Vigil::default(),
            drivers,
            texture_limit,
            translator: Translator::default(),
            cursors: Cursors::default(),
            input_method: InputMethod::default(),
            told: Instant::now(),
            due: None,
            next_frame: Instant::now(),
            refresh: Duration::from_micros(16_667),
            focused: true,
            hidden: false,
            fullscreen: false,
            place: WindowPlace::default(),
            settles: None,
            title: String::new(),
            error: None,
        }
    }

    /// However the loop ended, the game is saved.
    pub fn finish(mut self) -> Result<(), PlayerError> {
        if !self.shell.closed() {
            self.shell.send(ShellEvent::Suspend);
        }
        self.error.take().map_or(Ok(()), Err)
    }

    fn attempt(
        &mut self,
        event_loop: &ActiveEventLoop,
        step: fn(&mut Self, &ActiveEventLoop) -> Result<(), PlayerError>,
    ) {
        if self.error.is_none()
            && let Err(error) = step(self, event_loop)
        {
            self.shell.send(ShellEvent::Suspend);
            self.system.failed(&error);
            self.error = Some(error);
            event_loop.exit();
        }
    }

    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<Arc<Window>, PlayerError> {
        let game = self.shell.game();
        let presentation = &game.story().presentation;
        let mut attributes = Window::default_attributes().with_title(game.text(presentation.title));
        if !ON_A_PHONE {
            let [w, h] = self.shell.view().size.map(f64::from);
            let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
            let density = monitor.as_ref().map_or(1.0, |monitor| monitor.scale_factor());
            let screen = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
            // Room is left for the title bar and the task bar.
            let shrink =
                screen.filter(|s| s.width > 0.0).map_or(1.0, |s| (s.width / w).min(s.height * 0.9 / h).min(1.0));
            let shrink =
                crate::ui::whole_width(game, shrink * density * w).map_or(shrink, |pixels| pixels / density / w);
            let icon = presentation.icon.and_then(|art| art_pixels(game.bundle(), art, [64; 2]));
            let size = [w, h].map(|side| (side * shrink).round() as u32);
            let remembered = self.shell.settings().window.map(|place| placement::restored(place, event_loop));
            self.place = remembered.unwrap_or(WindowPlace { size, ..WindowPlace::default() });
            attributes.position = placement::position(self.place).map(Into::into);
            attributes = attributes
                .with_inner_size(placement::size(self.place))
                .with_min_inner_size(LogicalSize::<u32>::from(placement::LEAST_SIZE))
                .with_window_icon(icon.and_then(|pixels| Icon::from_rgba(pixels.into_raw(), 64, 64).ok()))
                .with_visible(false);
        }
        // The desktop finds the game's `.desktop` file, and so its icon, by this. It is X11's window class too.
        #[cfg(target_os = "linux")]
        {
            use winit::platform::wayland::WindowAttributesExtWayland;
            let id = super::app_id(game.bundle());
            attributes = attributes.with_name(&id, &id);
        }
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_display)?);
        // On macOS the position that a window is made with is that of its inside.
        if let Some(position) = placement::position(self.place) {
            window.set_outer_position(position);
        }
        #[cfg(not(any(target_os = "android", target_os = "ios")))]
        {
            self.access =
                Some(accesskit_winit::Adapter::with_event_loop_proxy(event_loop, &window, self.proxy.clone()));
        }
        Ok(window)
    }

    fn wake_up(&mut self, event_loop: &ActiveEventLoop) -> Result<(), PlayerError> {
        let window = self.window.clone().map_or_else(|| self.open_window(event_loop), Ok)?;
        let first = self.window.replace(window.clone()).is_none();
        if self.holder.wake() {
            self.make_surface(event_loop, &window, first)?;
        }
        if first {
            window.set_visible(true);
            // An X11 window manager ignores this of a window that is not shown yet.
            if self.place.maximized {
                window.set_maximized(true);
            }
        }
        self.measure();
        self.shell.send(ShellEvent::Resume);
        self.told = Instant::now();
        Ok(())
    }

    fn make_surface(
        &mut self,
        event_loop: &ActiveEventLoop,
        window: &Arc<Window>,
        new_device: bool,
    ) -> Result<(), PlayerError> {
        self.holder.surface = None;
        self.holder.surface = Some(match self.shell.gpu().filter(|_| !new_device) {
            Some(gpu) => Surface::new(window, gpu)?,
            None => {
                let display = event_loop.owned_display_handle();
                let (surface, gpu) = Surface::with_gpu(window, &display, &mut self.drivers, self.texture_limit)?;
                self.shell.use_gpu(gpu);
                surface
            }
        });
        Ok(())
    }

    fn measure(&mut self) {
        let Some(window) = self.window.clone() else { return };
        let mut size = window.inner_size();
        if INNER_SIZE_IS_SAFE_AREA {
            self.shell.send(ShellEvent::Insets(safe_area::insets(&window)));
            size = window.outer_size();
        }
        if let Some(rate) = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz()) {
            self.refresh = Duration::from_secs_f64(1000.0 / f64::from(rate.clamp(30_000, 240_000)));
        }
        self.send(ShellEvent::Resized { size: size.into(), density: window.scale_factor() as f32 });
    }

    fn note_place(&mut self) {
        self.settles = None;
        if let Some(window) = self.window.as_ref().filter(|_| !ON_A_PHONE && !self.fullscreen) {
            self.place = placement::observed(window, self.place);
            self.shell.keep_window(self.place);
        }
    }

    /// The whole milliseconds that have passed since the last call; the rest is kept for the next.
    fn elapsed(&mut self) -> u32 {
        let now = Instant::now();
        if let Some(late) = self.due.take().map(|due| now.saturating_duration_since(due)) {
            self.told += late.saturating_sub(MOST_LATE);
        }
        let ms = u32::try_from(now.saturating_duration_since(self.told).as_millis()).unwrap_or(u32::MAX);
        self.told += Duration::from_millis(ms.into());
        ms
    }

    fn send(&mut self, event: ShellEvent) {
        let ms = self.elapsed();
        self.shell.pass(ms);
        self.shell.send(event);
    }

    fn advance(&mut self) {
        let ms = self.elapsed();
        self.shell.advance(ms);
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), PlayerError> {
        let (Some(surface), Some(window)) = (self.holder.drawable(), self.window.clone()) else { return Ok(()) };
        let (began, first) = (Instant::now(), self.shell.stats().frames == 0);
        let outcome = surface.present(&window, &mut self.shell);
        self.next_frame = began + RETRY;
        match outcome {
            Ok(Presented::Yes) => {
                // Aim a little early, so that the display's refresh sets the pace where it can.
                self.next_frame = began + self.refresh.mul_f32(0.9);
                self.drivers.drew_a_frame();
                if first {
                    // The story's clock starts with the first frame.
                    (self.told, self.due) = (Instant::now(), None);
                }
            }
            Ok(Presented::NotNow) => {}
            Ok(Presented::Lost) => self.make_surface(event_loop, &window, false)?,
            Err(_) if self.drivers.failed(began) => self.make_surface(event_loop, &window, true)?,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Brings the title, the cursor, the input method, fullscreen and the screen reader up to date.
    fn dress(&mut self, window: &Window, event_loop: &ActiveEventLoop) {
        let game = self.shell.game();
        let title = game.text(game.story().presentation.title);
        if self.title != title {
            title.clone_into(&mut self.title);
            window.set_title(title);
        }
        if std::mem::replace(&mut self.fullscreen, self.shell.settings().fullscreen) != self.fullscreen {
            window.set_fullscreen(self.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        self.cursors.follow(&self.shell, window, event_loop);
        self.input_method.follow(&self.shell, window);
        #[cfg(not(any(target_os = "android", target_os = "ios")))]
        if let Some(access) = &mut self.access {
            access.update_if_active(|| self.shell.accessibility_tree());
        }
    }
}

impl ApplicationHandler<Wake> for App {
    fn new_events(&mut self, _: &ActiveEventLoop, _: StartCause) {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.advance();
        }
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, Self::wake_up);
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.send(ShellEvent::Suspend);
        self.holder.sleep();
        self.drivers.excuse();
    }

    fn memory_warning(&mut self, _: &ActiveEventLoop) {
        self.send(ShellEvent::LowMemory);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if self.settles.is_some() {
            self.note_place();
            self.shell.flush();
        }
        // macOS ends the process from here when the application is quit.
        if !self.shell.closed() {
            self.shell.send(ShellEvent::Suspend);
        }
        self.drivers.excuse();
        self.holder.surface = None;
    }

    fn user_event(&mut self, _: &ActiveEventLoop, Wake(message): Wake) {
        match message {
            Message::Look => self.advance(),
            // A gamepad is heard by every program, whichever has the focus.
            Message::Event(ShellEvent::Pad(_) | ShellEvent::PadHeld(_)) if !self.focused => {}
            Message::Event(event) => {
                if matches!(event, ShellEvent::Pad(_) | ShellEvent::PadHeld(_)) {
                    self.vigil.keep_until(Instant::now() + AFTER_A_GAMEPAD);
                }
                self.send(event);
            }
            #[cfg(not(any(target_os = "android", target_os = "ios")))]
            Message::Access(event) => {
                self.advance();
                match event {
                    accesskit_winit::WindowEvent::InitialTreeRequested => self.shell.set_screen_reader(true),
                    accesskit_winit::WindowEvent::AccessibilityDeactivated => self.shell.set_screen_reader(false),
                    accesskit_winit::WindowEvent::ActionRequested(request) => self.shell.accessibility_action(&request),
                }
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        #[cfg(not(any(target_os = "android", target_os = "ios")))]
        if let (Some(access), Some(window)) = (&mut self.access, &self.window) {
            access.process_event(window, &event);
        }
        match event {
            WindowEvent::RedrawRequested if !self.hidden => self.attempt(event_loop, Self::draw),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.settles = Some(Instant::now() + SETTLING);
                self.measure();
            }
            WindowEvent::Moved(_) => self.settles = Some(Instant::now() + SETTLING),
            WindowEvent::Occluded(hidden) => {
                self.hidden = hidden;
                self.send(ShellEvent::SurfaceLost);
            }
            WindowEvent::Focused(focused) => self.focused = focused,
            WindowEvent::DroppedFile(ref file) => match crate::platform::files::read(file) {
                Ok(bytes) => _ = self.shell.open_save(&bytes),
                Err(error) => self.shell.notify(&format!("{}: {error}", file.display())),
            },
            WindowEvent::Destroyed => {
                self.settles = None;
                event_loop.exit();
            }
            _ => {}
        }
        if let Some(event) = self.translator.event(&event, &self.shell) {
            self.send(event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.shell.closed() {
            return event_loop.exit();
        }
        let Some(window) = self.window.clone() else { return };
        self.dress(&window, event_loop);
        let now = Instant::now();
        if self.settles.is_some_and(|settles| settles <= now) {
            self.note_place();
        }
        // While anything moves, wake once a frame, even if it has not yet moved by a pixel.
        let moving = self.next_frame.max(self.told + self.refresh.mul_f32(if self.hidden { 6.0 } else { 0.5 }));
        let mut due = self
            .shell
            .next_wake()
            .map(|ms| if ms == 0 { moving } else { self.told + Duration::from_millis(ms.into()) });
        let in_view = self.holder.drawable().is_some() && !self.hidden;
        let mut retry = None;
        if in_view && self.shell.needs_frame() {
            if now >= self.next_frame {
                window.request_redraw();
                // Nothing else would wake a still scene if that frame cannot be drawn.
                retry = DRAWS_AFTER_WAITING.then(|| now + RETRY);
            } else {
                due = Some(due.map_or(self.next_frame, |due| due.min(self.next_frame)));
            }
        }
        self.due = due;
        let vigil_ends = self.vigil.follow(&mut *self.system, self.shell.keeps_awake(), in_view && self.focused, now);
        let wake = [due, self.settles, retry, vigil_ends].into_iter().flatten().min();
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
