package scene_test

import (
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/scene"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/internal/testkit/confine"
)

// Law 7. The scene is played in a network namespace of its own, whose counters show any attempt to leave it.
func TestNothingLeavesTheHouse(t *testing.T) {
	s, lib := load(t, sealedScene), library(t, model.VoiceStamp, model.FaceDetection, model.FaceRecognition)
	if !confine.Inside(t) {
		runSealed(t)
		return
	}
	raiseLoopback(t)
	private, log := secrets{}, json.NewEncoder(os.Stdout)
	player := play(t, s, lib, senses(t, lib), func(c scene.Cue) {
		private.addWords(c.Text + "\n" + c.Challenge)
		if err := log.Encode(c.Public()); err != nil { // as the daemon logs it
			t.Error(err)
		}
	})
	if _, err := player.Store().VerifyLedger(t.Context()); err != nil {
		t.Error(err)
	}
	if tried := attempts(t); len(tried) > 0 {
		t.Errorf("the scene used the network: %v", tried)
	}
	private.mustBeUnreadable(t, os.TempDir(), player.Store())
	countersNoticeAttempts(t)
}

// runSealed gives the child one folder for its scene's home and all its output, so that it can search both.
func runSealed(t *testing.T) {
	dir := t.TempDir()
	log, err := os.Create(filepath.Join(dir, "output.log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	child := confine.Command(t)
	child.Env, child.Stdout, child.Stderr = append(child.Env, "TMPDIR="+dir), log, log
	child.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if os.Getuid() != 0 {
		child.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		child.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		child.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	}
	if err := child.Start(); err != nil {
		testkit.Lacks(t, "this system gives no network namespace: %v", err)
	}
	failure := child.Wait()
	output, err := os.ReadFile(log.Name())
	lines := slices.DeleteFunc(strings.Split(string(output), "\n"), func(line string) bool { return strings.HasPrefix(line, "{") })
	switch report := strings.Join(lines, "\n"); {
	case failure != nil || err != nil:
		t.Fatalf("%v, %v\n%s", failure, err, output)
	case !confine.Passed(t, output):
		t.Skip(report)
	default:
		t.Log(report)
	}
}

func raiseLoopback(t *testing.T) {
	request, err := unix.NewIfreq("lo")
	if err != nil {
		t.Fatal(err)
	}
	request.SetUint16(unix.IFF_UP)
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err == nil {
		defer unix.Close(socket)
		err = unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
	}
	if err != nil {
		testkit.Lacks(t, "this system gives no rights in a user namespace (see kernel.apparmor_restrict_unprivileged_userns): %v", err)
	}
	// Some kernels put idle tunnel devices in every namespace.
	all, err := net.Interfaces()
	up := slices.DeleteFunc(all, func(i net.Interface) bool { return i.Flags&net.FlagUp == 0 })
	if err != nil || len(up) != 1 || up[0].Flags&net.FlagLoopback == 0 {
		t.Fatalf("want loopback alone, have %v, %v", up, err)
	}
}

// attempts names the namespace's counters that have moved. Loopback's count too, since a resolver or a proxy may be there.
func attempts(t *testing.T) (moved []string) {
	table, err := os.ReadFile("/proc/net/snmp")
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]string{}
	for pair := range slices.Chunk(strings.Split(strings.TrimSpace(string(table)), "\n"), 2) {
		names, values := strings.Fields(pair[0]), strings.Fields(pair[1])
		for i, name := range names {
			counts[strings.TrimSuffix(names[0], ":")+name] = values[i]
		}
	}
	table, _ = os.ReadFile("/proc/net/snmp6") // absent without IPv6
	for pair := range slices.Chunk(strings.Fields(string(table)), 2) {
		counts[pair[0]] = pair[1]
	}
	for _, name := range []string{"IpOutNoRoutes", "Ip6OutNoRoutes", "TcpActiveOpens", "UdpOutDatagrams", "Udp6OutDatagrams"} {
		if count, known := counts[name]; known && count != "0" {
			moved = append(moved, name)
		}
	}
	return moved
}

// countersNoticeAttempts runs only inside the namespace, where the documentation addresses have no route.
func countersNoticeAttempts(t *testing.T) {
	tries := [][3]string{{"tcp", "192.0.2.1:443", "IpOutNoRoutes"}, {"tcp", "127.0.0.1:3128", "TcpActiveOpens"}, {"udp", "127.0.0.53:53", "UdpOutDatagrams"}}
	if _, err := os.Stat("/proc/net/if_inet6"); err == nil {
		tries = append(tries, [3]string{"tcp", "[2001:db8::1]:443", "Ip6OutNoRoutes"})
	}
	for _, try := range tries {
		if conn, err := net.Dial(try[0], try[1]); err == nil {
			_, _ = conn.Write([]byte{0})
			conn.Close()
		}
		if moved := attempts(t); !slices.Contains(moved, try[2]) {
			t.Errorf("an attempt on %s moved only %v", try[1], moved)
		}
	}
}
