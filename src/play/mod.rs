//! What the page and the terminal player share: autoplay, its speed, and the camera.

mod camera;
mod player;
mod speed;

pub use camera::{Camera, Pixel};
pub use player::{Clock, Player};
pub use speed::Speed;
