package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"

	"github.com/sotto/sotto/internal/home"
)

// The system's service runs as User, and hooks reach it at Socket.
const (
	User       = "sotto"
	Socket     = "/run/sotto/agents.sock"
	systemHome = "/var/lib/sotto"
)

// systemLines leave /proc as it is: a run is told by the ancestors of its hook, which are another user's.
const systemLines = `User=sotto
StateDirectory=sotto
StateDirectoryMode=0700
CacheDirectory=sotto
CacheDirectoryMode=0700
RuntimeDirectory=sotto
RuntimeDirectoryMode=0755
CapabilityBoundingSet=
ProtectSystem=strict
ProtectHome=yes
PrivateTmp=yes
RemoveIPC=yes
ProtectClock=yes
ProtectControlGroups=yes
ProtectHostname=yes
ProtectKernelLogs=yes
ProtectKernelModules=yes
ProtectKernelTunables=yes
`

const deviceLines = `SupplementaryGroups=audio video
DevicePolicy=closed
DeviceAllow=char-alsa rw
DeviceAllow=char-video4linux rw
`

// ForSystem runs the daemon from boot as its own user. A new configuration admits the hooks of the users named.
func ForSystem(c Command, hookUsers []string) (Service, error) {
	if runtime.GOOS != "linux" {
		return Service{}, errors.New("--system needs systemd")
	}
	if err := plain([]string{c.Program}); err != nil {
		return Service{}, err
	}
	c.Env = []string{"SOTTO_HOME=" + systemHome, "SOTTO_CACHE=/var/cache/sotto"}
	devices := deviceLines
	if c.AgentsOnly {
		devices = "PrivateDevices=yes\n"
	}
	s := unit("/etc/systemd/system/"+unitName, "--system")
	s.Text = fmt.Sprintf(unitText, "network-online.target sound.target\nWants=network-online.target", c.unitLines(), systemLines+devices, "multi-user.target")
	s.Home, s.Log, s.mode = home.At(systemHome), "journalctl -u sotto", 0o644
	s.prepare = func(ctx context.Context) (uid, gid int, err error) {
		if os.Geteuid() != 0 {
			return 0, 0, errors.New("--system needs root: run it with sudo")
		}
		if err := onlyRootCanReplace(c.Program); err != nil {
			return 0, 0, fmt.Errorf("%w: copy the program with `sudo install sotto /usr/local/bin`, and run that", err)
		}
		for _, name := range hookUsers {
			if _, _, err := IDs(name); err != nil {
				return 0, 0, err
			}
		}
		if err := run(ctx, "systemd-sysusers", "--inline", "u "+User+" - Sotto "+systemHome); err != nil {
			return 0, 0, err
		}
		if uid, gid, err = IDs(User); err != nil {
			return 0, 0, err
		}
		return uid, gid, furnish(s.Home, uid, gid, hookUsers)
	}
	return s, nil
}

// IDs returns the numbers of a user and of their group.
func IDs(name string) (uid, gid int, err error) {
	u, err := user.Lookup(name)
	if err != nil {
		return 0, 0, err
	}
	uid, uidErr := strconv.Atoi(u.Uid)
	gid, gidErr := strconv.Atoi(u.Gid)
	return uid, gid, errors.Join(uidErr, gidErr)
}

// onlyRootCanReplace checks the whole path, both as written and with its links followed.
func onlyRootCanReplace(program string) error {
	target, err := filepath.EvalSymlinks(program)
	if err != nil {
		return err
	}
	for _, path := range []string{program, target} {
		for ; path != "/"; path = filepath.Dir(path) {
			info, err := os.Stat(path)
			if err != nil {
				return err
			}
			if owner, ok := info.Sys().(*syscall.Stat_t); !ok || owner.Uid != 0 || info.Mode().Perm()&0o002 != 0 ||
				owner.Gid != 0 && info.Mode().Perm()&0o020 != 0 {
				return fmt.Errorf("a user other than root can change %s", path)
			}
			if path == "/root" || path == "/home" {
				return fmt.Errorf("the service cannot see into %s", path)
			}
		}
	}
	return nil
}

// furnish makes the daemon's home. A configuration that is already there is the owner's, and stays.
func furnish(h home.Home, uid, gid int, hookUsers []string) error {
	dir := filepath.Dir(h.ConfigFile)
	if err := errors.Join(os.MkdirAll(dir, 0o700), os.Lchown(dir, uid, gid)); err != nil || len(hookUsers) == 0 {
		return err
	}
	file, err := create(h.ConfigFile, uid, gid)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	users, _ := json.Marshal(hookUsers) // JSON is YAML
	_, err = fmt.Fprintf(file, "agents:\n  users: %s\n  socket: %s\n", users, Socket)
	return errors.Join(err, file.Close())
}
