package config

import (
	"cmp"
	"encoding"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// mistakes gathers everything that is wrong, so that one run shows it all.
type mistakes struct {
	list  []string
	keys  map[string]bool // already blamed
	given map[string]bool // the keys that the file sets
}

func (m *mistakes) Error() string {
	if len(m.list) == 1 {
		return m.list[0]
	}
	return fmt.Sprintf("%d mistakes:\n  %s", len(m.list), strings.Join(m.list, "\n  "))
}

func (m *mistakes) add(key string, value any, fix string) {
	if m.keys[key] {
		return
	}
	if m.keys == nil {
		m.keys = map[string]bool{}
	}
	m.keys[key] = true
	if text := fmt.Sprint(value); text != "" {
		key = fmt.Sprintf("%s: %.100q", key, text)
	}
	m.list = append(m.list, key+": "+fix)
}

// decode fills cfg from a YAML tree. The library's own strict mode names
// neither the key's path nor the fix, so the tree is walked here and only the
// leaves are left to it.
func (m *mistakes) decode(root *yaml.Node, cfg *Config) {
	m.given = map[string]bool{}
	m.value("", root, reflect.ValueOf(cfg).Elem())
}

func (m *mistakes) value(key string, node *yaml.Node, v reflect.Value) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	_, isText := v.Addr().Interface().(encoding.TextUnmarshaler)
	switch {
	case node.Tag == "!!null":
	case v.Kind() == reflect.Map, v.Kind() == reflect.Struct && !isText:
		m.mapping(key, node, v)
	case v.Kind() == reflect.Slice && node.Kind == yaml.SequenceNode:
		v.Set(reflect.MakeSlice(v.Type(), len(node.Content), len(node.Content)))
		for i, item := range node.Content {
			m.value(fmt.Sprintf("%s[%d]", key, i), item, v.Index(i))
		}
	case v.Type() == reflect.TypeFor[time.Duration]() && node.Value == "0":
		v.SetInt(0)
	case v.CanInt() && node.Tag == "!!float": // the library would drop the fraction
		m.add(key, node.Value, expected(v))
	default:
		if err := node.Decode(v.Addr().Interface()); err != nil && isText {
			m.add(key, node.Value, err.Error())
		} else if err != nil {
			m.add(key, node.Value, expected(v))
		}
	}
}

func (m *mistakes) mapping(key string, node *yaml.Node, v reflect.Value) {
	var children map[string]yaml.Node // decoding resolves merge keys and refuses repeated ones
	if err := node.Decode(&children); err != nil {
		fix := "write keys and values here"
		if node.Kind == yaml.MappingNode {
			fix = strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: unmarshal errors:")), " ") + "; keep one"
		}
		m.add(cmp.Or(key, "the file"), node.Value, fix)
		return
	}
	names := slices.Sorted(maps.Keys(children))
	slices.SortStableFunc(names, func(a, b string) int { return children[a].Line - children[b].Line })
	for _, name := range names {
		child, path := children[name], strings.TrimPrefix(key+"."+name, ".")
		if v.Kind() == reflect.Map {
			m.entry(path, name, &child, v)
		} else if known := fields(v); known[name].IsValid() {
			m.given[path] = true
			m.value(path, &child, known[name])
		} else {
			// Its value is not shown: an unknown key is often a pasted secret.
			m.add(path, "", "unknown key; the keys here are "+strings.Join(slices.Sorted(maps.Keys(known)), ", "))
		}
	}
}

func (m *mistakes) entry(key, name string, node *yaml.Node, v reflect.Value) {
	item := reflect.New(v.Type().Elem())
	if d, ok := item.Interface().(interface{ setDefaults() }); ok {
		d.setDefaults()
	}
	m.value(key, node, item.Elem())
	if v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	v.SetMapIndex(reflect.ValueOf(name), item.Elem())
}

// fields maps a struct's YAML keys to its fields.
func fields(v reflect.Value) map[string]reflect.Value {
	all := map[string]reflect.Value{}
	for field, value := range v.Fields() {
		if tag := field.Tag.Get("yaml"); tag == ",inline" {
			maps.Copy(all, fields(value))
		} else if tag != "" {
			all[tag] = value
		}
	}
	return all
}

func expected(v reflect.Value) string {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[time.Duration]():
		return "write a duration with its unit, such as 500ms, 30s or 168h"
	case kind == reflect.Slice:
		return "write a list, such as [a, b]"
	case kind == reflect.Bool:
		return "write true or false"
	case kind == reflect.String:
		return "write one value"
	case v.CanInt():
		return "write a whole number"
	default:
		return "write a number"
	}
}
