package workspace

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/draftproof/draftproof/internal/gittree"
)

// This file writes the formats of gitformat-pack(5) and gitformat-index(5), each in version 2.
// Git itself would need several processes and a file for each folder, on every run.

const gitFormatVersion = 2

type objectID [sha1.Size]byte

func checksum(data []byte) objectID { return sha1.Sum(data) }

func appendChecksum(data []byte) []byte {
	sum := checksum(data)
	return append(data, sum[:]...)
}

func appendWords(data []byte, words ...uint32) []byte {
	for _, word := range words {
		data = binary.BigEndian.AppendUint32(data, word)
	}
	return data
}

// appendID takes an id that git printed, which is always hexadecimal.
func appendID(data []byte, id string) []byte {
	data, _ = hex.AppendDecode(data, []byte(id))
	return data
}

type objectType byte

const (
	commitObject objectType = iota + 1
	treeObject
	blobObject
)

func (t objectType) String() string { return [...]string{"commit", "tree", "blob"}[t-1] }

func (t objectType) id(content []byte) objectID {
	sum := sha1.New()
	fmt.Fprintf(sum, "%s %d\x00", t, len(content))
	sum.Write(content)
	return objectID(sum.Sum(nil))
}

// A pack collects objects, uncompressed. The zero value is empty.
type pack struct {
	body    bytes.Buffer
	zlib    *zlib.Writer
	objects map[objectID]packed
}

type packed struct{ offset, crc uint32 }

const packHeaderBytes = 12

func (p *pack) add(kind objectType, content []byte) objectID {
	id := kind.id(content)
	if _, twice := p.objects[id]; twice {
		return id
	}
	if p.objects == nil {
		p.objects = map[objectID]packed{}
		p.zlib, _ = zlib.NewWriterLevel(nil, zlib.NoCompression)
	}
	start := p.body.Len()
	// The first byte has the type and the size's low four bits; the rest of the size is a varint.
	header := []byte{byte(kind)<<4 | byte(len(content)&0xf)}
	if rest := len(content) >> 4; rest > 0 {
		header[0] |= 0x80
		header = binary.AppendUvarint(header, uint64(rest))
	}
	p.body.Write(header)
	// Writing to memory cannot fail.
	p.zlib.Reset(&p.body)
	_, _ = p.zlib.Write(content)
	_ = p.zlib.Close()
	p.objects[id] = packed{uint32(packHeaderBytes + start), crc32.ChecksumIEEE(p.body.Bytes()[start:])}
	return id
}

// addTree adds the trees of sorted entries that all start with prefix. Sorted paths are in a tree's order too.
func (p *pack) addTree(entries []gittree.Entry, prefix string) objectID {
	var tree []byte
	for len(entries) > 0 {
		first := entries[0]
		name, _, isFolder := strings.Cut(first.Path[len(prefix):], "/")
		if !isFolder {
			tree = appendID(append(tree, string(first.Mode)+" "+name+"\x00"...), first.Blob)
			entries = entries[1:]
			continue
		}
		count := countBelow(entries, prefix+name)
		id := p.addTree(entries[:count], prefix+name+"/")
		tree = append(append(tree, "40000 "+name+"\x00"...), id[:]...)
		entries = entries[count:]
	}
	return p.add(treeObject, tree)
}

// files returns the pack and its index, by their paths in a git folder.
func (p *pack) files() map[string][]byte {
	data := appendChecksum(append(appendWords([]byte("PACK"), gitFormatVersion, uint32(len(p.objects))), p.body.Bytes()...))
	sum := data[len(data)-sha1.Size:]

	var fanOut [256]uint32
	var ids, crcs, offsets []byte
	for _, id := range slices.SortedFunc(maps.Keys(p.objects), func(a, b objectID) int { return bytes.Compare(a[:], b[:]) }) {
		fanOut[id[0]]++
		ids, crcs, offsets = append(ids, id[:]...), appendWords(crcs, p.objects[id].crc), appendWords(offsets, p.objects[id].offset)
	}
	for i := 1; i < len(fanOut); i++ {
		fanOut[i] += fanOut[i-1]
	}
	index := slices.Concat(appendWords([]byte("\xfftOc"), gitFormatVersion), appendWords(nil, fanOut[:]...), ids, crcs, offsets, sum)

	name := fmt.Sprintf("objects/pack/pack-%x", sum)
	return map[string][]byte{name + ".pack": data, name + ".idx": appendChecksum(index)}
}

// encodeIndex lists sorted entries as a git folder's index does.
func encodeIndex(entries []gittree.Entry, modified []time.Time, replaced []string) []byte {
	const assumeValid = 1 << 15
	const usualEntryBytes, alignment = 112, 8
	index := append(make([]byte, 0, len(entries)*usualEntryBytes), "DIRC"...)
	index = appendWords(index, gitFormatVersion, uint32(len(entries)))
	for i, entry := range entries {
		start := len(index)
		mode, _ := strconv.ParseUint(string(entry.Mode), 8, 32)
		// The zeros are the time of change, the device, the inode and the owner.
		index = appendWords(index, 0, 0, uint32(modified[i].Unix()), uint32(modified[i].Nanosecond()), 0, 0, uint32(mode), 0, 0, uint32(entry.Size))
		flags := uint16(len(entry.Path))
		if _, ok := slices.BinarySearch(replaced, entry.Path); ok {
			flags |= assumeValid
		}
		index = binary.BigEndian.AppendUint16(appendID(index, entry.Blob), flags)
		index = append(index, entry.Path...)
		index = append(index, make([]byte, alignment-(len(index)-start)%alignment)...)
	}
	return appendChecksum(index)
}
