package dsl

// Conversation says how a site addresses its saved chats.
type Conversation struct {
	ID  Pattern `yaml:"id" required:"true" doc:"Matches the address of a saved chat, and no provisional one. Its first group is the id."`
	URL URL     `yaml:"url" required:"true" doc:"The address of the chat {id}."`
}

// Temporary says how to get a chat that the site does not keep.
type Temporary struct {
	Available *Cond  `yaml:"available" doc:"Holds where the mode exists, once the composer shows; by default always."`
	URL       URL    `yaml:"url" doc:"Opened in place of the first navigate step."`
	Enable    []Step `yaml:"enable" doc:"Run if the mode is not on yet."`
	Disable   []Step `yaml:"disable" doc:"Run if a saved chat is wanted and the site remembered the mode; by default enable."`
	On        *Cond  `yaml:"on" required:"true" doc:"Holds while the mode is on. It is checked again just before sending."`
}

// Model says how to read and choose the model.
type Model struct {
	Current Name   `yaml:"current" doc:"The selector whose text shows the model in use."`
	Open    []Step `yaml:"open" doc:"Opens the menu."`
	More    []Step `yaml:"more" doc:"Reveals further choices, if the one wanted is not among the first."`
	Option  Name   `yaml:"option" doc:"The selector of the menu's rows. Without it the model can be read but not chosen."`
	Label   CSS    `yaml:"label" doc:"The part of a row that holds its name; by default its first line."`
	Locked  CSS    `yaml:"locked" doc:"Matches a row that the account cannot use, or something inside it. Disabled rows always count."`
}

// A Toggle is a mode that is on or off.
type Toggle struct {
	Open    []Step `yaml:"open" doc:"Opens the menu, where the state shows only inside one."`
	On      *Cond  `yaml:"on" required:"true" doc:"Holds while the mode is on."`
	Enable  []Step `yaml:"enable" required:"true" doc:"Switches it on."`
	Disable []Step `yaml:"disable" doc:"Switches it off; by default enable."`
}

// Attach says how to upload files.
type Attach struct {
	Open     []Step   `yaml:"open" doc:"Run first, where the file input exists only in a menu."`
	Input    Name     `yaml:"input" required:"true" doc:"The selector of the file input, visible or not. Of several, one that accepts the files is used."`
	Chip     Name     `yaml:"chip" doc:"The selector that matches once for each file the composer holds."`
	Remove   Name     `yaml:"remove" doc:"The selector that removes a chip left over from a draft."`
	Busy     *Cond    `yaml:"busy" doc:"Holds while an upload runs."`
	Failed   *Cond    `yaml:"failed" doc:"Holds when an upload has failed."`
	Accept   []string `yaml:"accept" doc:"Extensions (.pdf) and media types (image/*) that the site takes; by default all."`
	MaxFiles int      `yaml:"max_files" doc:"The most files in one prompt."`
	MaxBytes int      `yaml:"max_bytes" doc:"The largest file."`
}
