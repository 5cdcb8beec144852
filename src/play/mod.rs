//! What the page and the terminal player share: autoplay, its speed, and the camera.

mod camera;
mod player;
mod random;
mod speed;
mod throttle;

pub use camera::{Camera, Pixel, Pose};
pub use player::Player;
pub use random::random_pattern;
pub use speed::Speed;
pub use throttle::{Clock, Throttle};
