// Sends the user's edits to the server and takes in its views, and says so when that fails.

const session = {
  root: JSON.parse(document.getElementById("_dash-config").textContent).requests_pathname_prefix,
  view: null, // The server's latest answer.
  edits: [], // What it has yet to confirm.
  count: 0,
  sentAt: 0,
  retries: 0,

  // `preview` holds the settings of the frame that already shows this edit, if one does.
  edit(key, value, preview = null) {
    // Steps along a slider replace each other; clicks on a button add up.
    const last = this.edits.at(-1);
    if (preview && last?.preview && last.key === key) this.edits.pop();
    this.edits.push({ number: ++this.count, key, value, preview });
    this.send();
    display.refresh();
  },

  send() {
    this.sentAt = performance.now();
    const path = location.pathname.slice(this.root.length);
    const data = { path, query: location.search, edits: this.edits.slice(0, 200), retry: this.retries };
    data.table = upload.needed(this.view, this.edits);
    if (!this.view && upload.content) data.choices = upload.choices[path];
    dash_clientside.set_props("request", { data });
  },

  receive(view) {
    this.view = view;
    upload.settle(view, this.edits);
    this.edits = this.edits.filter((edit) => edit.number > view.number);
    this.retries = 0;
    this.report("");
    document.title = view.title;
    history.replaceState(null, "", this.root + view.page + (view.query && `?${view.query}`));
    sweeps.fetchAhead();
    display.adopt(view);
    if (view.next_edit && !this.edits.length) this.edit(...view.next_edit, {});
  },

  // Dash keeps quiet about a request that fails, so watch for one that ended unanswered.
  watch() {
    if (!this.sentAt || (this.view && !this.edits.length)) return;
    // On a busy device an answer can be here a while before `receive` is called with it.
    const arrived = dash_component_api.getLayout("view").props.data;
    if (arrived && arrived.number > (this.view?.number ?? -1)) return;
    const waited = performance.now() - this.sentAt;
    const underWay = document.querySelector("[data-dash-is-loading]");
    if (underWay && waited > 6000) this.report("The server is slow to answer. Still waiting…");
    if (waited > (underWay ? 30000 : this.patience())) {
      this.retries += 1;
      this.report("The server is busy or out of reach, so this view may be out of date. Trying again…");
      this.send();
    }
  },

  // Longer each time, and different for each student, so that a class does not retry as one.
  patience() {
    return Math.min(1000 * 1.4 ** this.retries, 6000) * (1 + Math.random());
  },

  report(trouble) {
    const message = document.getElementById("connection");
    if (message.textContent !== trouble) message.textContent = trouble;
  },
};

setInterval(() => session.watch(), 300);
addEventListener("offline", () => session.report("This device is offline."));
addEventListener("online", () => (session.edits.length ? session.send() : session.report("")));

window.dash_clientside = {
  ...window.dash_clientside,
  atlas: {
    viewArrived: (view) => void (view ? session.receive(view) : session.send()),
    fileChosen: (contents) => void upload.offer(contents),
    sliderMoved: () => void hand.releaseSoon(),
  },
};
