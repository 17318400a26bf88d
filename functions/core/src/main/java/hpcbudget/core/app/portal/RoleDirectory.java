package hpcbudget.core.app.portal;

import static java.util.Comparator.comparing;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.access.Roles;
import hpcbudget.core.app.service.Actor;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.Membership;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.report.mail.MailRules;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Everybody's roles, from the sheets and the configuration. */
final class RoleDirectory {
    private final Map<EmailAddress, Roles> people = new HashMap<>();

    /** A department's owners see the totals of its groups, as a member with no user name does. */
    RoleDirectory(Settings settings, LocalDate day) {
        GroupDirectory groups = settings.directory(day);
        Departments departments = settings.departments(day);
        groups.groups()
                .forEach(group -> departments.parentOf(group).stream()
                        .flatMap(parent -> parent.owners().stream())
                        .forEach(person -> add(new Roles(
                                person, false, false, List.of(), List.of(new Membership(group.name(), ""))))));
        Stream.concat(
                        settings.mail().map(MailRules::admin).stream(),
                        settings.portal().stream().flatMap(rules -> rules.administrators().stream()))
                .forEach(person -> add(new Roles(person, true, false, List.of(), List.of())));
        settings.portal()
                .ifPresent(rules ->
                        rules.finance().forEach(person -> add(new Roles(person, false, true, List.of(), List.of()))));
        groups.groups()
                .forEach(group -> group.owners()
                        .forEach(person -> add(new Roles(person, false, false, List.of(group.name()), List.of()))));
        settings.members().stream()
                .filter(member -> groups.named(member.membership().group()).isPresent())
                .forEach(member -> member.email()
                        .ifPresent(person ->
                                add(new Roles(person, false, false, List.of(), List.of(member.membership())))));
    }

    Roles of(EmailAddress person) {
        return people.getOrDefault(person, Roles.none(person));
    }

    Collection<Roles> all() {
        return people.values();
    }

    List<EmailAddress> administrators() {
        return all().stream()
                .filter(Roles::administrator)
                .map(Roles::person)
                .sorted(comparing(EmailAddress::text))
                .toList();
    }

    static Actor actor(Roles roles) {
        String name = roles.person().text();
        return roles.administrator()
                ? new Actor.Administrator(() -> name)
                : new Actor.Person(name, Set.copyOf(roles.owned()), Set.copyOf(roles.memberships()), roles.finance());
    }

    private void add(Roles roles) {
        people.merge(roles.person(), roles, Roles::and);
    }
}
