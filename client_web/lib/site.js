import { Stored } from "./storage.js";

/** What the operator last said about the site, so that a visit starts with it. */
export const site = new Stored("site", {
  name: "livemines",
  contact: "",
  notice: "",
  closed: "",
  guestDays: 0,
  unfinishedDays: 0,
  finishedDays: 0,
});
