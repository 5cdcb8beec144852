//! What the page and the terminal player share: autoplay, its speed, and the camera.

mod camera;
mod player;
mod random;
mod speed;
mod throttle;

pub use camera::*;
pub use player::Player;
pub use random::random_pattern;
#[cfg(any(test, feature = "web"))]
pub use {speed::Speed, throttle::Clock, throttle::Throttle};
