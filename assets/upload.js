// Holds the user's table, which the server never keeps.

const upload = {
  content: stored("sessionStorage", "table") || null,
  // For each page, the settings for the table that stay out of the link.
  choices: JSON.parse(stored("sessionStorage", "choices") || "{}"),

  offer(dataUrls) {
    const [{ id }] = dash_clientside.callback_context.inputs_list[0];
    const dataUrl = dataUrls.find(Boolean);
    if (!dataUrl) return;
    dash_clientside.set_props(id, { contents: null }); // So that the same file can be offered again.
    const content = dataUrl.slice(dataUrl.indexOf(",") + 1);
    if (content.length * 0.75 <= id.upload + 2) return session.edit("table", content);
    display.announce([`That file is larger than the limit of ${id.upload / 1e6} MB.`]);
  },

  // Call with the edits that `view` confirms.
  settle(view, edits) {
    const accepted = edits.find((edit) => edit.number === view.table_edit);
    if (accepted) {
      this.content = accepted.value;
      this.choices = {};
      // The tab keeps it for the other page. If it is too large for that, no older one may stay.
      stored("sessionStorage", "table", "");
      stored("sessionStorage", "table", this.content);
    }
    if (view.values.data === "table") {
      const own = Object.entries(view.remembered).filter(([key]) => key.startsWith("_"));
      this.choices[view.page] = Object.fromEntries(own);
      stored("sessionStorage", "choices", JSON.stringify(this.choices));
    }
    document.body.classList.toggle("has-table", Boolean(this.content));
  },

  // The table, if a request on this view and these edits may need it.
  needed(view, edits) {
    const inUse = view ? view.values.data === "table" : /data=table/i.test(location.search);
    return inUse || edits.some((edit) => edit.value === "table") ? this.content : null;
  },
};
