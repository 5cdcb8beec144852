//! What the page and the terminal player share: autoplay, its speed, and the camera.

mod camera;
mod player;
mod random;
mod ration;
mod speed;

pub use camera::{Camera, Pixel, Pose};
pub use player::{Clock, Player};
pub use random::random_pattern;
pub use ration::Ration;
pub use speed::Speed;
