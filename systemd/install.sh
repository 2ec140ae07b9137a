#!/usr/bin/env bash
# Installs or upgrades cacho as a service on Raspberry Pi OS Lite 64-bit, Bookworm or Trixie.
set -euo pipefail

usage() {
    cat <<'END'
usage: sudo systemd/install.sh [--dry-run] [--hotspot NAME PASSWORD COUNTRY]
       sudo systemd/install.sh [--dry-run] --uninstall

  --dry-run     print each step and change nothing
  --hotspot     also start a Wi-Fi network at boot; COUNTRY is a code such as BO, CU or US
  --uninstall   remove the service; matches and settings are kept
END
}

here=$(cd "$(dirname "$0")" && pwd)
checkout=$(dirname "$here")
venv=/opt/cacho
unit=/etc/systemd/system/cacho.service
polkit_rule=/etc/polkit-1/rules.d/50-cacho.rules
settings=/etc/cacho/settings.toml
boot_config=/boot/firmware/config.txt
i2c_line=dtparam=i2c_arm=on,i2c_arm_baudrate=400000
dry_run=false uninstall=false hotspot=()

fail() {
    echo "install.sh: $*" >&2
    exit 2
}

run() {
    echo "+ $*"
    $dry_run || "$@"
}

append() { printf '%b\n' "$2" >>"$1"; }

# Not so in a chroot or an image builder, where the unit is only enabled.
systemd_is_running() { [[ -d /run/systemd/system ]]; }

install_packages() {
    local packages=(python3-venv python3-numpy i2c-tools polkitd avahi-daemon systemd) name
    ((${#hotspot[@]} == 0)) || packages+=(network-manager dnsmasq-base)
    run apt-get update -qq
    for name in python3-picamera2 python3-lgpio; do
        if $dry_run || [[ -n $(apt-cache madison "$name") ]]; then
            packages+=("$name")
        else
            echo "warning: $name is not on offer here, so its part will not work. Is this Raspberry Pi OS?" >&2
        fi
    done
    run env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${packages[@]}"
}

install_program() {
    # picamera2 is built against apt's numpy, and will not import beside another.
    local numpy=APT_VERSION
    $dry_run || numpy=$(/usr/bin/python3 -I -c 'import numpy; print(numpy.__version__)')
    local pip=("$venv/bin/python" -m pip install --quiet --disable-pip-version-check --prefer-binary)
    run /usr/bin/python3 -m venv --system-site-packages "$venv"
    run "${pip[@]}" "numpy==$numpy" "$checkout"
    run ln -sfn "$venv/bin/cacho" /usr/local/bin/cacho
}

add_user() {
    local group
    for group in video gpio i2c; do
        getent group "$group" >/dev/null || run groupadd --system "$group"
    done
    getent passwd cacho >/dev/null ||
        run useradd --system --user-group --home-dir /var/lib/cacho --shell /usr/sbin/nologin cacho
    run install -d -o cacho -g cacho -m 2775 /var/lib/cacho
    # So that whoever installs it can teach dice and run the doctor from a shell.
    [[ ${SUDO_USER:-root} == root ]] || run usermod --append --groups cacho "$SUDO_USER"
}

enable_i2c() {
    grep -qsx i2c-dev /etc/modules-load.d/cacho.conf || {
        run mkdir -p /etc/modules-load.d
        run append /etc/modules-load.d/cacho.conf i2c-dev
    }
    if [[ ! -f $boot_config ]]; then
        echo "warning: there is no $boot_config, so I2C was left as it is" >&2
    elif ! grep -qx "$i2c_line" "$boot_config"; then
        run append "$boot_config" "\n[all]\n$i2c_line"
        echo "Reboot to turn on I2C for the OLED."
    fi
}

install_service() {
    [[ -f $settings ]] || run install -D -m 644 "$checkout/device/service/settings.toml" "$settings"
    run install -D -m 644 "$here/50-cacho.rules" "$polkit_rule"
    run install -D -m 644 "$here/cacho.service" "$unit"
    run systemctl enable cacho.service
    if systemd_is_running; then
        run systemctl daemon-reload
        run systemctl restart cacho.service
    fi
}

remove_hotspot() {
    if nmcli connection show cacho-hotspot &>/dev/null; then run nmcli connection delete cacho-hotspot; fi
}

add_hotspot() {
    run raspi-config nonint do_wifi_country "${hotspot[2]^^}" # the radio is blocked until it has one
    remove_hotspot
    # Left unsaid, the ciphers would include TKIP. Protected management frames are off, since the Pi's
    # driver can refuse their key.
    local add=(nmcli connection add type wifi ifname wlan0 con-name cacho-hotspot ssid "${hotspot[0]}"
        connection.autoconnect yes connection.autoconnect-priority 100 wifi.mode ap wifi.band bg
        ipv4.method shared wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pmf disable
        wifi-sec.pairwise ccmp wifi-sec.group ccmp wifi-sec.psk)
    echo "+ ${add[*]} ..." # without the password
    $dry_run || "${add[@]}" "${hotspot[1]}"
    echo "The hotspot starts at the next boot, in place of any other Wi-Fi: http://10.42.0.1:8080"
}

remove() {
    if [[ -f $unit ]]; then
        if systemd_is_running; then run systemctl stop cacho.service; fi
        run systemctl disable cacho.service
    fi
    remove_hotspot
    run rm -rf "$venv" "$unit" "$polkit_rule" /usr/local/bin/cacho /etc/modules-load.d/cacho.conf
    if systemd_is_running; then run systemctl daemon-reload; fi
    echo "Kept: the matches in /var/lib/cacho, their owner, $settings and the I2C line in $boot_config."
}

while (($#)); do
    case $1 in
    --dry-run) dry_run=true ;;
    --uninstall) uninstall=true ;;
    --hotspot)
        (($# >= 4)) || fail "--hotspot takes a name, a password and a country"
        ((${#3} >= 8 && ${#3} <= 63)) || fail "the hotspot's password takes 8 to 63 characters"
        [[ $4 == [A-Za-z][A-Za-z] ]] || fail "the country is two letters, such as BO"
        hotspot=("$2" "$3" "$4")
        shift 3
        ;;
    -h | --help) usage && exit ;;
    *) fail "unknown option $1; see --help" ;;
    esac
    shift
done
$dry_run || ((EUID == 0)) || fail "run it with sudo"
umask 022

if $uninstall; then
    remove
    exit
fi
[[ $(getconf LONG_BIT) == 64 ]] || fail "a 64-bit system is needed: onnxruntime has no 32-bit build"
install_packages
install_program
add_user
enable_i2c
install_service
((${#hotspot[@]} == 0)) || add_hotspot
$dry_run || echo "cacho is installed. To check each part: sudo systemctl stop cacho; cacho doctor"
