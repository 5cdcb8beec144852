# Finds the tools that the project needs and installs the missing ones. Sourced by scripts/with.
#
# Each need_TOOL function leaves its tool ready in the environment. It asks nothing, and it changes nothing when the
# tool is there. The code keeps to bash 3.2 and POSIX utilities, as macOS ships them.

cache=${GLIDERPORT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/gliderport}
wasm_target=wasm32-unknown-unknown
# conda-forge's wasm library fits only the compiler of the same release.
conda_rust=1.96.0
# An older wasm-opt may not read what Rust writes, as Debian 12's 108 cannot.
oldest_wasm_opt=117
# Trunk downloads this one where there is no other.
downloaded_wasm_opt=version_123
# That download lacks wasm-split, so the same release is then also taken from npm.
npm_binaryen=123.0.0

have() { command -v "$1" >/dev/null 2>&1; }
use_folder() { if [ -d "$1" ]; then export PATH="$1:$PATH"; fi; }
announce() { echo "Installing $*" >&2; }

fail() {
  echo "error: $*" >&2
  exit 1
}

# at_least VERSION MINIMUM compares major and minor numbers.
at_least() {
  awk -v found="$1" -v wanted="$2" 'BEGIN {
    split(found, f, "."); split(wanted, w, ".")
    exit !(f[1] + 0 > w[1] + 0 || (f[1] + 0 == w[1] + 0 && f[2] + 0 >= w[2] + 0))
  }'
}

# conda_install FOLDER PACKAGE...
conda_install() {
  local folder=$1
  shift
  announce "$* into $folder"
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" >&2
}

# cargo_install FOLDER ARGUMENT... prefers the crate's lock file, which a registry mirror cannot always satisfy.
cargo_install() {
  local folder=$1
  shift
  announce "$* into $folder (this compiles for a few minutes, once)"
  cargo install --root "$folder" --locked "$@" >&2 || cargo install --root "$folder" "$@" >&2
}

can_use_apt() { have apt-get && { [ "$(id -u)" = 0 ] || sudo -n true 2>/dev/null; }; }

apt_install() {
  local elevate=
  [ "$(id -u)" = 0 ] || elevate="sudo -n"
  announce "$* with apt"
  $elevate apt-get update -qq >&2
  $elevate env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >&2
}

# One folder holds Rust, its wasm library, Trunk and wasm-opt.
use_conda_rust() {
  if [ ! -x "$cache/conda/bin/trunk" ]; then
    have micromamba || return 1
    conda_install "$cache/conda" "rust=$conda_rust" "rust-std-$wasm_target=$conda_rust" trunk binaryen ||
      fail "micromamba could not install Rust."
  fi
  use_folder "$cache/conda/bin"
}

need_rust() {
  local minimum
  minimum=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
  have cargo || use_folder "${CARGO_HOME:-$HOME/.cargo}/bin"
  if have cargo && at_least "$(rustc --version | cut -d ' ' -f 2)" "$minimum"; then return; fi
  use_conda_rust || fail "Gliderport needs Rust $minimum or later. Get it from https://rustup.rs, or run 'rustup update'."
}

need_rust_linters() {
  if cargo fmt --version >/dev/null 2>&1 && cargo clippy --version >/dev/null 2>&1; then return; fi
  use_conda_rust || rustup component add rustfmt clippy || fail "Install rustfmt and clippy for your Rust."
}

# micromamba comes before rustup, which hangs on a network that reaches only package registries.
need_wasm() {
  need_rust
  # The wasm compiler may not be the native one, and two compilers in one folder rebuild each other's work.
  export CARGO_TARGET_DIR="$root/target/wasm"
  # Flags that are meant for the native compiler would replace those of .cargo/config.toml, which turn SIMD on.
  unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS
  if [ -d "$(rustc --print sysroot)/lib/rustlib/$wasm_target" ] || use_conda_rust; then return; fi
  have rustup || fail "Your Rust lacks the $wasm_target target. Get Rust from https://rustup.rs, which can add it."
  announce "Rust's $wasm_target target"
  rustup target add "$wasm_target"
}

# The program must be of exactly the library's version.
need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/^version = "\(.*\)"/\1/p;}' "$root/Cargo.lock")
  use_folder "$cache/wasm-bindgen-$version/bin"
  if have wasm-bindgen-test-runner && [ "$(wasm-bindgen --version)" = "wasm-bindgen $version" ]; then return; fi
  cargo_install "$cache/wasm-bindgen-$version" wasm-bindgen-cli --version "$version"
  use_folder "$cache/wasm-bindgen-$version/bin"
}

need_trunk() {
  # Any NO_COLOR but an empty one means no colour. Trunk refuses all values other than "true" and "false".
  if [ -n "${NO_COLOR:-}" ]; then export NO_COLOR=true; else unset NO_COLOR; fi
  use_folder "$cache/trunk/bin"
  if have trunk && at_least "$(trunk --version | cut -d ' ' -f 2)" 0.21; then return; fi
  if use_conda_rust; then return; fi
  # 0.21 works once it is built, but GCC 16 cannot compile the libdeflate that it locks.
  cargo_install "$cache/trunk" trunk --version '^0.22'
  use_folder "$cache/trunk/bin"
}

need_wasm_opt() {
  if have wasm-opt && have wasm-split && at_least "$(wasm-opt --version | cut -d ' ' -f 3)" "$oldest_wasm_opt"; then return; fi
  if use_conda_rust; then return; fi
  # Given a version, Trunk passes over any other on the PATH.
  export TRUNK_TOOLS_WASM_OPT=${TRUNK_TOOLS_WASM_OPT:-$downloaded_wasm_opt}
  export BINARYEN_RUNNER="npx --yes --package binaryen@$npm_binaryen --"
}

# 20.19 is the first Node.js that takes dist/gliderport.js for an ES module without a package.json beside it.
need_node() {
  use_folder "$cache/node/bin"
  if have node && have npm && at_least "$(node --version | tr -d v)" 20.19; then return; fi
  have micromamba || fail "Gliderport needs Node.js 20.19 or later, with npm. Get it from https://nodejs.org."
  conda_install "$cache/node" nodejs=22
  use_folder "$cache/node/bin"
}

need_packages() {
  local lock="$root/www/package-lock.json" installed="$root/www/node_modules/.installed-lock"
  need_node
  if ! cmp -s "$lock" "$installed"; then
    announce "the npm packages into www/node_modules"
    # With NODE_ENV=production, npm would leave out the tools.
    (cd "$root/www" && npm ci --include=dev --no-audit --no-fund --prefer-offline >&2)
    cp "$lock" "$installed"
  fi
  use_folder "$root/www/node_modules/.bin"
}

find_browser() {
  if [ -x "$(cat "$cache/browser/chrome.path" 2>/dev/null)" ]; then
    CHROMIUM=${CHROMIUM:-$(cat "$cache/browser/chrome.path")}
    CHROMEDRIVER=${CHROMEDRIVER:-$(cat "$cache/browser/chromedriver.path")}
  fi
  CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser || command -v google-chrome || true)}
  CHROMEDRIVER=${CHROMEDRIVER:-$(command -v chromedriver || true)}
  export CHROMIUM CHROMEDRIVER
  [ -x "$CHROMIUM" ] && [ -x "$CHROMEDRIVER" ]
}

# download_browser NAME PROGRAM... needs no root. Name the browser last, as its path marks the download as whole.
download_browser() {
  local program
  need_node
  announce "$1 into $cache/browser"
  shift
  mkdir -p "$cache/browser"
  for program in "$@"; do
    npx --yes @puppeteer/browsers@2 install "$program@stable" --path "$cache/browser" --format '{{path}}' |
      tail -n 1 >"$cache/browser/$program.path" || return 1
  done
}

# Sets CHROMIUM and CHROMEDRIVER. Ubuntu's Chromium is a snap, so apt serves on Debian alone.
need_browser() {
  if find_browser; then return; fi
  CHROMIUM='' CHROMEDRIVER=''
  if grep -qs '^ID=debian' /etc/os-release && can_use_apt; then
    apt_install chromium chromium-driver
  else
    download_browser "Chrome for Testing" chromedriver chrome || true
  fi
  find_browser || fail "Install Chromium and chromedriver, or set CHROMIUM and CHROMEDRIVER to their paths."
}

# Makes wasm-bindgen-test run every test, the unit tests too, in the browser that need_browser found.
need_webdriver() {
  need_browser
  export WASM_BINDGEN_USE_BROWSER=1
  export WASM_BINDGEN_TEST_TIMEOUT=${WASM_BINDGEN_TEST_TIMEOUT:-300}
  export WASM_BINDGEN_TEST_WEBDRIVER_JSON="$root/target/webdriver.json"
  mkdir -p "$root/target"
  printf '{"goog:chromeOptions": {"binary": "%s"}}\n' "$CHROMIUM" >"$WASM_BINDGEN_TEST_WEBDRIVER_JSON"
}

find_firefox() {
  local candidate
  for candidate in "${FIREFOX:-}" firefox firefox-esr /Applications/Firefox.app/Contents/MacOS/firefox \
    "$cache/firefox/bin/firefox" "$(cat "$cache/browser/firefox.path" 2>/dev/null)"; do
    # Ubuntu has a firefox on the PATH that only says how to install one.
    if have "$candidate" && "$candidate" --version >/dev/null 2>&1; then
      FIREFOX=$(command -v "$candidate")
      export FIREFOX
      return
    fi
  done
  return 1
}

# Sets FIREFOX. Puppeteer speaks to it directly, so it needs no driver.
need_firefox() {
  if [ -n "${FIREFOX:-}" ] && ! "$FIREFOX" --version >/dev/null; then fail "FIREFOX is '$FIREFOX', which does not run."; fi
  if find_firefox; then return; fi
  if grep -qs '^ID=debian' /etc/os-release && can_use_apt; then
    apt_install firefox-esr
  elif have micromamba; then
    conda_install "$cache/firefox" firefox
  else
    download_browser Firefox firefox || true
  fi
  find_firefox || fail "Install Firefox, or set FIREFOX to its path. On Linux a downloaded one needs GTK 3 and ALSA."
}

# bgolly links only to base libraries, so its package also works unpacked, without root.
unpack_golly() {
  announce "Debian's golly into $cache/golly"
  mkdir -p "$cache/golly"
  (cd "$cache/golly" && apt-get download golly >&2 && dpkg --extract golly_*.deb . && rm golly_*.deb)
}

# Puts bgolly on the PATH and sets GOLLY_PATTERNS to Golly's collection.
need_golly() {
  local folder
  use_folder "$cache/golly/usr/bin"
  if ! have bgolly; then
    have apt-get || fail "Get Golly from https://golly.sourceforge.io and put the folder of bgolly on your PATH."
    if can_use_apt; then apt_install golly; else unpack_golly; fi
    use_folder "$cache/golly/usr/bin"
  fi
  folder=$(dirname "$(command -v bgolly)")
  for folder in "${GOLLY_PATTERNS:-}" "$folder/../share/golly/Patterns" "$folder/Patterns"; do
    if [ -d "$folder" ]; then
      export GOLLY_PATTERNS="$folder"
      return
    fi
  done
  fail "Set GOLLY_PATTERNS to Golly's Patterns folder."
}

# libFuzzer is compiled from its C++ source.
need_cxx() {
  if have "${CXX:-c++}"; then return; fi
  can_use_apt || fail "Install a C++ compiler, or set CXX to one."
  apt_install g++
}

# GNU time and the time of macOS both report a process's peak memory.
need_time() {
  if [ -x /usr/bin/time ]; then return; fi
  can_use_apt || fail "Install GNU time as /usr/bin/time; most systems call the package 'time'."
  apt_install time
}

# The daemons are in /usr/sbin, which a user's PATH may lack.
need_slurm() {
  export PATH="$PATH:/usr/sbin"
  if have slurmctld && have slurmd && have sbatch && have munged; then return; fi
  can_use_apt || fail "Install Slurm's controller, node daemon and commands, and MUNGE; Debian has them in 'slurm-wlm'."
  apt_install slurm-wlm
}

# moreutils has another program of this name.
need_parallel() {
  case $(parallel --version 2>/dev/null) in "GNU parallel"*) return ;; esac
  can_use_apt || fail "Install GNU parallel; most systems call the package 'parallel'."
  apt_install parallel
}
