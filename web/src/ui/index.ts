// The design system's components. Their classes, and those for layout, lists and tables, are in ../styles.
export { Button, LinkButton } from "./Button";
export { Dialog } from "./Dialog";
export { Choice, Field, Form, Select, Switch, TextArea } from "./fields";
export { useAction, useLoad, type Loading } from "./hooks";
export { Icon, Logo, type IconName } from "./Icon";
export { Avatar, Badge, Card, Empty, Failure, Loaded, Notice, Page, Spinner } from "./layout";
export { Shown } from "./Shown";
export { when } from "./time";
