# Installs what is missing, and says so. The scripts source this from the project's root.

need_packages() {
  missing=
  for package; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  echo "Installing Debian packages:$missing"
  as_root=
  [ "$(id -u)" = 0 ] || as_root=sudo
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

# Takes a folder with a package-lock.json.
need_npm_packages() {
  [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] && return 0
  echo "Installing the npm packages of $1/package-lock.json"
  (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --silent)
}

need_build_packages() {
  need_packages gcc libc6-dev binutils cmake ninja-build pkg-config libjavascriptcoregtk-4.1-dev libuv1-dev libssl-dev \
    zlib1g-dev libbrotli-dev libdeflate-dev libzstd-dev libicu-dev libjansson-dev libc-ares-dev libcmocka-dev ca-certificates
  command -v node >/dev/null || need_packages nodejs
  command -v npm >/dev/null || need_packages npm
  # A work tree may share another's packages through a link.
  [ -L node_modules ] || need_npm_packages .
}

need_test_packages() {
  need_packages curl openssl postgresql redis-server chromium fonts-dejavu-core
  for lock in $(find examples tests -name node_modules -prune -o -name package-lock.json -print); do
    need_npm_packages "$(dirname "$lock")"
  done
}
